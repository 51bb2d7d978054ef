//! Results as they are written: `1-0`, `3/4-1/4` or `0-1-0-1`.

use std::fmt;

use crate::kernel::{Outcome, Scores};

impl Scores {
    /// Reads scores as they are written.
    pub fn parse(text: &str) -> Option<Self> {
        let read = |score: &str| {
            let (count, size) = score.split_once('/').unwrap_or((score, "1"));
            count.parse::<i32>().ok()?.checked_mul(Self::POINT)?.checked_div(size.parse().ok()?)
        };
        let scores = Self::new(text.split('-').map(read).collect::<Option<Vec<_>>>()?);
        (text.contains('-') && scores.to_string() == text).then_some(scores)
    }
}

impl fmt::Display for Scores {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let write = |parts: i32| match (1..=Self::POINT)
            .find(|size| parts % Self::POINT * size % Self::POINT == 0)
        {
            Some(size @ 2..) => format!("{}/{size}", parts / (Self::POINT / size)),
            _ => (parts / Self::POINT).to_string(),
        };
        f.write_str(&self.iter().map(write).collect::<Vec<_>>().join("-"))
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.scores, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_are_written_in_lowest_terms_and_only_read_so() {
        for text in ["1-0", "1/2-1/2", "1/4-3/4", "12-7", "0-1-0-1"] {
            assert_eq!(Scores::parse(text).unwrap().to_string(), text);
        }
        assert_eq!(["2/4-2/4", "1", "1-0-0-0-0", "1/0-0"].map(Scores::parse), [None; 4]);
    }
}
