//! Keeps a script's values within the limits.
//!
//! Rhai's own size limits are switched off. They traverse a whole array at each call on it, which
//! makes `push` quadratic, and they miss what a closure has captured. Instead, a value is traversed
//! when it is stored in another or passed to native code, and a value that grows has only its
//! length checked.

use rhai::{Array, Dynamic, FnPtr, Map, NativeCallContext};

use super::{charge, limits};
use crate::kernel::{Fault, Result};

/// Fails if a string, an array or a map is too long. It does not look inside.
#[inline]
pub fn check_length(value: &Dynamic) -> Result<()> {
    if let Ok(text) = value.as_immutable_string_ref() {
        check_bytes(text.len())
    } else if let Ok(array) = value.as_array_ref() {
        check_items(array.len())
    } else {
        value.as_map_ref().map_or(Ok(()), |map| check_items(map.len()))
    }
}

/// Fails if a value, with all that is inside it, is too large or nested too deeply.
#[inline]
pub fn check_size(value: &Dynamic) -> Result<()> {
    if is_simple(value) { Ok(()) } else { Size::of(value).map(drop) }
}

/// As [`check_size`], and also charges the budget for native code that is about to traverse the
/// value.
#[inline]
pub fn weigh(value: &Dynamic) -> Result<()> {
    if is_simple(value) { Ok(()) } else { charge(Size::of(value)?.steps) }
}

#[inline]
fn is_simple(value: &Dynamic) -> bool {
    value.is_variant() || value.is_bool() || value.is_int() || value.is_unit()
}

pub(super) fn check_items(items: usize) -> Result<()> {
    if items > limits::ITEMS {
        let cause = format!("this makes an array or a map of more than {} items", limits::ITEMS);
        return Err(Fault::new(cause));
    }
    Ok(())
}

pub(super) fn check_bytes(bytes: usize) -> Result<()> {
    if bytes > limits::STRING_BYTES {
        let cause = format!("this makes more than {} MiB of text", limits::STRING_BYTES >> 20);
        return Err(Fault::new(cause));
    }
    Ok(())
}

#[derive(Default)]
struct Size {
    items: usize,
    /// The length of all its strings. Strings are shared, so a small array can stand for terabytes.
    bytes: usize,
    /// The steps that traversing the value is charged.
    steps: u64,
}

impl Size {
    /// An item costs many steps, because each thread makes its own copy of what closures capture.
    const STEPS_AN_ITEM: u64 = 10;
    const BYTES_A_STEP: u64 = 16;

    fn of(value: &Dynamic) -> Result<Self> {
        let mut size = Self::default();
        // A closure may capture any value, so it does not count as a level itself.
        size.add(value, limits::NESTING + usize::from(value.is_fnptr()))?;
        Ok(size)
    }

    /// Adds a value that may have `levels` more levels inside it.
    fn add(&mut self, value: &Dynamic, levels: usize) -> Result<()> {
        if let Ok(text) = value.as_immutable_string_ref() {
            self.bytes += text.len();
            self.steps += text.len() as u64 / Self::BYTES_A_STEP;
            check_bytes(self.bytes)
        } else if let Ok(array) = value.as_array_ref() {
            array.iter().try_for_each(|item| self.add_item(item, levels))
        } else if let Ok(map) = value.as_map_ref() {
            map.values().try_for_each(|item| self.add_item(item, levels))
        } else if let Some(closure) = value.read_lock::<FnPtr>() {
            // Each variable that a closure has captured may be as large as any other.
            closure.iter_curry().try_for_each(|captured| {
                let mut size = Self::default();
                size.add(captured, Self::one_down(levels)?)?;
                self.steps += Self::STEPS_AN_ITEM + size.steps;
                Ok(())
            })
        } else {
            Ok(())
        }
    }

    fn add_item(&mut self, item: &Dynamic, levels: usize) -> Result<()> {
        self.items += 1;
        self.steps += Self::STEPS_AN_ITEM;
        check_items(self.items)?;
        self.add(item, Self::one_down(levels)?)
    }

    fn one_down(levels: usize) -> Result<usize> {
        levels.checked_sub(1).ok_or_else(|| {
            Fault::new(format!("this value is nested more than {} deep", limits::NESTING))
        })
    }
}

/// An array or a map as text, cut short if it is long.
///
/// It must not fail, because Rhai would then write the value out itself, whatever its size.
pub struct Writer<'a> {
    ctx: &'a NativeCallContext<'a>,
    text: String,
}

impl<'a> Writer<'a> {
    const LONGEST: usize = limits::STRING_BYTES / 2;

    pub fn array(ctx: &'a NativeCallContext<'a>, array: &Array) -> String {
        Self::write(ctx, |writer| writer.items(array, 0))
    }

    pub fn map(ctx: &'a NativeCallContext<'a>, map: &Map) -> String {
        Self::write(ctx, |writer| writer.entries(map, 0))
    }

    fn write(ctx: &'a NativeCallContext<'a>, all: impl FnOnce(&mut Self) -> Option<()>) -> String {
        let mut writer = Self { ctx, text: String::new() };
        if all(&mut writer).is_none() {
            writer.text += "...";
        }
        writer.text
    }

    fn push(&mut self, text: &str) -> Option<()> {
        (self.text.len() + text.len() <= Self::LONGEST).then(|| self.text += text)
    }

    fn items(&mut self, array: &Array, depth: usize) -> Option<()> {
        self.push("[")?;
        for (index, item) in array.iter().enumerate() {
            self.push(if index == 0 { "" } else { ", " })?;
            self.value(item, depth)?;
        }
        self.push("]")
    }

    fn entries(&mut self, map: &Map, depth: usize) -> Option<()> {
        self.push("#{")?;
        for (index, (key, value)) in map.iter().enumerate() {
            self.push(&format!("{}{key:?}: ", if index == 0 { "" } else { ", " }))?;
            self.value(value, depth)?;
        }
        self.push("}")
    }

    fn value(&mut self, value: &Dynamic, depth: usize) -> Option<()> {
        if depth == limits::NESTING {
            None
        } else if let Some(array) = value.read_lock::<Array>() {
            self.items(&array, depth + 1)
        } else if let Some(map) = value.read_lock::<Map>() {
            self.entries(&map, depth + 1)
        } else if let Ok(text) = value.as_immutable_string_ref() {
            self.push(&format!("{:?}", text.as_str()))
        } else if value.is_unit() {
            self.push("()")
        } else {
            let text: String = self.ctx.call_native_fn("to_string", (value.clone(),)).ok()?;
            self.push(&text)
        }
    }
}
