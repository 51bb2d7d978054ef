//! The progress bar of long work. It is drawn only on a terminal, and wiped when it is dropped.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::kernel::Result;

const THOUSANDTHS: u64 = 1000;

pub struct Progress(ProgressBar);

impl Progress {
    /// For work that goes [step](Self::step) by step. It reads `3/50 games`.
    pub fn counting(total: usize, noun: &'static str) -> Self {
        Self::new(total as u64, "{pos}/{len} {msg}", noun)
    }

    /// For work that tells what share of it has been [reached](Self::reach). It reads `learning, 6%`.
    pub fn doing(task: &'static str) -> Self {
        Self::new(THOUSANDTHS, "{msg}, {percent}%", task)
    }

    fn new(length: u64, count: &str, message: &'static str) -> Self {
        let template = format!("{{spinner}} {{wide_bar}} {count}, about {{eta}} to go");
        let style = ProgressStyle::with_template(&template).expect("the template is well formed");
        let bar = ProgressBar::new(length).with_style(style).with_message(message);
        bar.tick();
        // One step may take minutes, and the spinner shows that the work goes on.
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(200));
        }
        Self(bar)
    }

    /// The total grows if there turns out to be more to do.
    pub fn step(&self) {
        self.0.inc(1);
        if Some(self.0.position()) > self.0.length() {
            self.0.set_length(self.0.position());
        }
    }

    /// Follows a proof, and never stops it.
    pub fn of_proof(&self) -> impl Fn(f64) -> Result<()> + Sync {
        |share| {
            self.reach(share);
            Ok(())
        }
    }

    /// `share` is from 0 to 1. Threads may report out of order, so the bar never goes back.
    pub fn reach(&self, share: f64) {
        self.0.set_position(self.0.position().max((share * THOUSANDTHS as f64) as u64));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
