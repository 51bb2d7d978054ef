//! Gives the names their meaning in what a closure has put together during play.

use crate::kernel::{Condition, Edit, Number, PartMut, Region, Result, Rules};

impl Rules {
    pub fn bind_region(&self, mut region: Region) -> Result<Region> {
        self.vocabulary.bind(PartMut::Region(&mut region)).map(|()| region)
    }

    pub fn bind_condition(&self, mut condition: Condition) -> Result<Condition> {
        self.vocabulary.bind(PartMut::Condition(&mut condition)).map(|()| condition)
    }

    pub fn bind_number(&self, mut number: Number) -> Result<Number> {
        self.vocabulary.bind(PartMut::Number(&mut number)).map(|()| number)
    }

    pub fn bind_edit(&self, mut edit: Edit) -> Result<Edit> {
        self.vocabulary.bind(PartMut::Edit(&mut edit)).map(|()| edit)
    }
}
