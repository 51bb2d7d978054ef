//! The standard functions that make a value grow, written again so that they keep the limits.
//!
//! Each takes time in proportion to what it adds, and not to what the value holds already.

use std::ops::{Range, RangeInclusive};

use rhai::{Array, Dynamic, Engine, INT, ImmutableString, Map, NativeCallContext};

use super::standard::changing;
use super::values::{check_bytes, check_items, check_size};
use super::{Raised, charge, raise};

type Text = ImmutableString;

pub fn register(engine: &mut Engine) {
    register_arrays(engine);
    register_maps(engine);
    register_strings(engine);
}

fn register_arrays(engine: &mut Engine) {
    changing("push")
        .register_into_engine(engine, |array: &mut Array, item| insert(array, INT::MAX, item));
    changing("insert").register_into_engine(engine, insert);
    changing("set").register_into_engine(engine, set);
    changing("pad").register_into_engine(engine, pad_array);
    changing("append")
        .register_into_engine(engine, |array: &mut Array, more| splice(array, INT::MAX, 0, more));
    changing("splice").register_into_engine(engine, splice);
    changing("splice").register_into_engine(engine, splice_range);
    changing("splice").register_into_engine(
        engine,
        |array: &mut Array, range: RangeInclusive<INT>, more| {
            let start = (*range.start()).max(0);
            splice_range(array, start..start.max(*range.end()).saturating_add(1), more)
        },
    );
}

fn register_maps(engine: &mut Engine) {
    changing("set").register_into_engine(engine, |map: &mut Map, key: &str, item: Dynamic| {
        check_size(&item).map_err(raise)?;
        map.insert(key.into(), item);
        check_items(map.len()).map_err(raise)
    });
    changing("mixin").register_into_engine(engine, |map: &mut Map, more: Map| {
        map.extend(more);
        check_items(map.len()).map_err(raise)
    });
    changing("fill_with").register_into_engine(engine, |map: &mut Map, more: Map| {
        for (key, item) in more {
            map.entry(key).or_insert(item);
        }
        check_items(map.len()).map_err(raise)
    });
}

fn register_strings(engine: &mut Engine) {
    changing("append").register_into_engine(engine, append::<Text>);
    changing("append").register_into_engine(engine, append::<char>);
    changing("append").register_into_engine(
        engine,
        |ctx: NativeCallContext, text: &mut Text, value: Dynamic| {
            check_size(&value).map_err(raise)?;
            append(text, ctx.call_native_fn::<Text>("to_string", (value,))?)
        },
    );
    changing("pad").register_into_engine(engine, pad::<Text>);
    changing("pad").register_into_engine(engine, pad::<char>);
    changing("replace").register_into_engine(engine, replace::<Text, Text>);
    changing("replace").register_into_engine(engine, replace::<Text, char>);
    changing("replace").register_into_engine(engine, replace::<char, Text>);
}

/// A script's number as a length. In WebAssembly, not every one fits.
fn count(length: INT) -> usize {
    usize::try_from(length.max(0)).unwrap_or(usize::MAX)
}

/// A negative index counts from the end, and one outside the array means the nearer end.
fn offset(array: &Array, index: INT) -> usize {
    let distance = usize::try_from(index.unsigned_abs()).unwrap_or(usize::MAX).min(array.len());
    if index < 0 { array.len() - distance } else { distance }
}

fn insert(array: &mut Array, index: INT, item: Dynamic) -> Raised<()> {
    check_size(&item).and_then(|()| check_items(array.len() + 1)).map_err(raise)?;
    array.insert(offset(array, index), item);
    Ok(())
}

fn set(array: &mut Array, index: INT, item: Dynamic) -> Raised<()> {
    check_size(&item).map_err(raise)?;
    let index = offset(array, index);
    if let Some(slot) = array.get_mut(index) {
        *slot = item;
    }
    Ok(())
}

fn splice(array: &mut Array, start: INT, length: INT, more: Array) -> Raised<()> {
    let start = offset(array, start);
    let length = count(length).min(array.len() - start);
    check_items(array.len() - length + more.len()).map_err(raise)?;
    array.splice(start..start + length, more);
    Ok(())
}

fn splice_range(array: &mut Array, range: Range<INT>, more: Array) -> Raised<()> {
    let start = range.start.max(0);
    splice(array, start, range.end.saturating_sub(start), more)
}

fn pad_array(array: &mut Array, length: INT, item: Dynamic) -> Raised<()> {
    let length = count(length);
    check_size(&item).and_then(|()| check_items(length)).map_err(raise)?;
    while array.len() < length {
        charge(1).map_err(raise)?;
        array.push(item.clone());
    }
    Ok(())
}

fn append<M: ToString>(text: &mut Text, more: M) -> Raised<()> {
    let more = more.to_string();
    check_bytes(text.len() + more.len()).map_err(raise)?;
    text.make_mut().push_str(&more);
    Ok(())
}

/// Unlike Rhai's version, this also returns when `filler` is empty.
fn pad<F: ToString>(text: &mut Text, length: INT, filler: F) -> Raised<()> {
    let missing = count(length).saturating_sub(text.chars().count());
    check_bytes(missing).map_err(raise)?;
    append(text, filler.to_string().chars().cycle().take(missing).collect::<String>())
}

fn replace<A: ToString, B: ToString>(text: &mut Text, old: A, new: B) -> Raised<()> {
    let (old, new) = (old.to_string(), new.to_string());
    let times = text.matches(&old).count();
    let kept = text.len() - times * old.len();
    check_bytes(kept.saturating_add(times.saturating_mul(new.len()))).map_err(raise)?;
    *text = text.replace(&old, &new).into();
    Ok(())
}
