//! Where the studio keeps what its engine has learnt: in the browser's storage, under `learnt:KEY`.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::shelf;
use crate::kernel::Result;

const PART: &str = "learnt";

/// It changes whenever something has been stored.
pub fn revision() -> u64 {
    let texts: Vec<_> = keys().iter().map(|key| shelf::get(PART, key)).collect();
    BuildHasherDefault::<DefaultHasher>::default().hash_one(texts)
}

pub fn place(_: &str) -> String {
    "in this browser".into()
}

pub fn keys() -> Vec<String> {
    shelf::keys(PART)
}

pub fn read(key: &str) -> Result<Option<Vec<u8>>> {
    Ok(shelf::get(PART, key).map(String::into_bytes))
}

/// Of two tabs that learn the same game, the later one's result stays.
pub struct Lock(String);

impl Lock {
    pub fn take(key: &str, _: impl FnOnce() -> Result<()>) -> Result<Self> {
        Ok(Self(key.into()))
    }

    pub fn write(&self, text: &str) -> Result<()> {
        shelf::set(PART, &self.0, Some(text));
        Ok(())
    }
}
