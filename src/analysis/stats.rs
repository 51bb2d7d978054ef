//! Estimates with 95% intervals. All is kept in whole numbers, so the order of games never matters.

use serde::{Serialize, Serializer, ser::SerializeStruct};
use statrs::distribution::{ContinuousCDF, StudentsT};

/// How often a 95% interval, or a test, may be wrong by chance.
pub const RISK: f64 = 0.05;
/// The standard errors to each side of a 95% interval.
const Z: f64 = 1.959_964;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    /// One game gives a mean no interval.
    pub interval: Option<[f64; 2]>,
    /// The least and the most that the figure can be.
    range: [f64; 2],
    /// By the scatter of single games, and by that of replicates. A test has to pass under both.
    noise: [Noise; 2],
}

/// A standard error, and the degrees of freedom with which it is known.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Noise {
    error: f64,
    freedom: f64,
}

/// The sums from which the ratio of two figures of a game is estimated.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sums {
    games: u64,
    top: u128,
    bottom: u128,
    /// Of top x top, top x bottom and bottom x bottom.
    products: [u128; 3],
}

impl Noise {
    const NONE: Self = Self { error: 0.0, freedom: f64::INFINITY };

    /// That of a mean of so many independent samples.
    fn new(error: f64, samples: u64) -> Self {
        Self { error, freedom: samples as f64 - 1.0 }
    }

    /// That of a difference, by Welch's approximation.
    fn and(self, other: Self) -> Self {
        let (error, least) = (self.error.hypot(other.error), self.freedom.min(other.freedom));
        let doubt = |it: Self| it.error.powi(4) / it.freedom;
        let welch = error.powi(4) / (doubt(self) + doubt(other));
        Self { error, freedom: if least < 1.0 { least } else { welch.max(least) } }
    }

    /// `None` for a single sample.
    fn student(self) -> Option<StudentsT> {
        StudentsT::new(0.0, 1.0, self.freedom.min(100_000.0)).ok()
    }

    fn around(self, value: f64) -> Option<[f64; 2]> {
        let half = self.error * self.student()?.inverse_cdf(1.0 - RISK / 2.0);
        Some([value - half, value + half])
    }

    fn p_value(self, gap: f64) -> f64 {
        let student = self.student().filter(|_| gap != 0.0);
        student.map_or(1.0, |it| 2.0 * it.sf((gap / self.error).abs().min(1e6)))
    }
}

impl Estimate {
    fn new(value: f64, interval: Option<[f64; 2]>, noise: Noise) -> Self {
        Self { value, interval, range: [f64::MIN, f64::MAX], noise: [noise, Noise::NONE] }
    }

    pub fn normal(value: f64, error: f64) -> Self {
        Self::new(
            value,
            Some([value - Z * error, value + Z * error]),
            Noise { error, ..Noise::NONE },
        )
    }

    /// The same, with an interval that holds the value and lies within a range.
    fn within(self, range @ [least, most]: [f64; 2]) -> Self {
        let fit = |[low, high]: [f64; 2]| {
            [low.max(least).min(self.value), high.min(most).max(self.value)]
        };
        Self { interval: self.interval.map(fit), range, ..self }
    }

    /// The same, given what each replicate found by itself. The games of one replicate share its
    /// habits, so the interval also has to hold Student's for the mean of the replicates.
    pub fn across(self, replicates: &[f64]) -> Self {
        let count = replicates.len() as f64;
        let mean = replicates.iter().sum::<f64>() / count;
        let scatter: f64 = replicates.iter().map(|it| (it - mean).powi(2)).sum();
        let noise = Noise::new((scatter / (count - 1.0) / count).sqrt(), replicates.len() as u64);
        let both = self.interval.zip(noise.around(self.value));
        let interval = both.map(|(one, other)| [one[0].min(other[0]), one[1].max(other[1])]);
        Self { interval, noise: [self.noise[0], noise], ..self }.within(self.range)
    }

    /// How often chance alone would make two estimates differ as much as these.
    pub fn p_value(self, other: Self) -> f64 {
        let noises = self.noise.into_iter().zip(other.noise).map(|(ours, theirs)| ours.and(theirs));
        noises.map(|noise| noise.p_value(self.value - other.value)).fold(0.0, f64::max)
    }
}

/// How much each game of a run counts for in an interval. Games that are the same count as one.
#[derive(Clone, Copy)]
pub struct Weight {
    each: f64,
    is_sequential: bool,
}

impl Weight {
    pub fn new(distinct: u64, games: u64) -> Self {
        Self { each: distinct.max(1) as f64 / games.max(1) as f64, is_sequential: false }
    }

    /// For a run so many times as long, with the same shares of results.
    pub fn times(self, factor: f64) -> Self {
        Self { each: self.each * factor, ..self }
    }

    /// For a run that may stop because of its score. A plain interval would then miss too often.
    pub fn sequential(self, is_sequential: bool) -> Self {
        Self { is_sequential, ..self }
    }

    /// How many independent games so many are worth.
    fn of(self, games: u64) -> u64 {
        (games as f64 * self.each).round() as u64
    }

    /// How many times as wide a score's interval has to be after so many games. A sequential one is
    /// Robbins's normal-mixture confidence sequence, which holds after every game at once.
    fn widening(self, games: f64) -> f64 {
        /// The sequence is narrowest at about ten times so many games.
        const TUNING: f64 = 20.0;
        let squared = (1.0 + TUNING / games) * ((games / TUNING).ln_1p() - 2.0 * RISK.ln());
        if self.is_sequential { squared.sqrt() / Z } else { 1.0 }
    }

    /// The share of games that are of some sort, with Wilson's interval.
    pub fn share(self, count: u64, games: u64) -> Option<Estimate> {
        let (value, n) = (count as f64 / games as f64, games as f64 * self.each);
        let middle = (value * n + Z * Z / 2.0) / (n + Z * Z);
        let half = Z * (n * value * (1.0 - value) + Z * Z / 4.0).sqrt() / (n + Z * Z);
        let (interval, noise) =
            ([middle - half, middle + half], Noise::new(half / Z, self.of(games)));
        (games > 0).then(|| Estimate::new(value, Some(interval), noise).within([0.0, 1.0]))
    }

    /// Points per game. The interval supposes two more wins and two more losses, as Agresti and
    /// Coull's does, so that a run of equal results is not taken for a certainty.
    pub fn score(self, wins: f64, draws: f64, games: u64) -> Option<Estimate> {
        let value = (wins + draws / 2.0) / games as f64;
        let [wins, draws, n] = [wins, draws, games as f64].map(|count| count * self.each);
        let widening = self.widening(n);
        let (wins, n) = (wins + 2.0 * widening.powi(2), n + 4.0 * widening.powi(2));
        let middle = (wins + draws / 2.0) / n;
        let error = widening * (((wins + draws / 4.0) / n - middle * middle) / n).sqrt();
        let (interval, noise) =
            (Estimate::normal(middle, error).interval, Noise::new(error, self.of(games)));
        (games > 0).then(|| Estimate::new(value, interval, noise).within([0.0, 1.0]))
    }

    /// The actions of one game depend on each other, so the interval counts games, not actions.
    pub fn ratio(self, sums: &Sums) -> Option<Estimate> {
        if sums.bottom == 0 {
            return None;
        }
        let (value, games) = (sums.top as f64 / sums.bottom as f64, self.of(sums.games));
        let [tops, mixed, bottoms] = sums.products.map(|sum| sum as f64);
        let scatter = (tops - 2.0 * value * mixed + value * value * bottoms).max(0.0);
        let freedom = (games as f64 - 1.0).max(1.0);
        let error = (scatter * sums.games as f64 / freedom).sqrt() / sums.bottom as f64;
        let noise = Noise::new(error, games);
        Some(Estimate::new(value, noise.around(value), noise).within([0.0, f64::MAX]))
    }

    /// A ratio that cannot pass 1.
    pub fn portion(self, sums: &Sums) -> Option<Estimate> {
        self.ratio(sums).map(|ratio| ratio.within([0.0, 1.0]))
    }
}

/// Which of several tests stand out, such that chance makes any do so only 5% of the time.
/// This is Holm's method.
pub fn stand_out(p_values: &[f64]) -> Vec<bool> {
    let mut sorted = p_values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let tests_left = (1..=sorted.len()).rev();
    let first_miss = sorted.iter().zip(tests_left).find(|&(p, left)| p * left as f64 > RISK);
    p_values.iter().map(|p| first_miss.is_none_or(|(miss, _)| p < miss)).collect()
}

impl Sums {
    pub fn add(&mut self, top: u64, bottom: u64) {
        let (top, bottom) = (u128::from(top), u128::from(bottom));
        self.games += 1;
        self.top += top;
        self.bottom += bottom;
        for (sum, product) in
            self.products.iter_mut().zip([top * top, top * bottom, bottom * bottom])
        {
            *sum += product;
        }
    }
}

impl Serialize for Estimate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Machines disagree on the last digits of the distributions.
        let round = |number: f64| (number * 1e4).round() / 1e4;
        let mut fields = serializer.serialize_struct("Estimate", 3)?;
        fields.serialize_field("value", &round(self.value))?;
        fields.serialize_field("low", &self.interval.map(|[low, _]| round(low)))?;
        fields.serialize_field("high", &self.interval.map(|[_, high]| round(high)))?;
        fields.end()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::dice::Dice;

    const FULL: Weight = Weight { each: 1.0, is_sequential: false };

    fn rounded(estimate: Option<Estimate>) -> [f64; 2] {
        estimate.unwrap().interval.unwrap().map(|end| (end * 1e3).round() / 1e3)
    }

    #[test]
    fn intervals_agree_with_the_textbook() {
        assert_eq!(rounded(FULL.share(50, 100)), [0.404, 0.596]);
        assert_eq!(rounded(FULL.share(0, 10)), [0.0, 0.278]);
        let mut sums = Sums::default();
        [2, 4, 6, 8].into_iter().for_each(|figure| sums.add(figure, 1));
        assert_eq!(rounded(FULL.ratio(&sums)), [0.891, 9.109]);
    }

    #[test]
    fn no_games_give_no_estimate_and_one_gives_no_interval() {
        let mut sums = Sums::default();
        assert_eq!([FULL.share(0, 0), FULL.score(0.0, 0.0, 0), FULL.ratio(&sums)], [None; 3]);
        sums.add(3, 1);
        assert_eq!(FULL.ratio(&sums).map(|mean| (mean.value, mean.interval)), Some((3.0, None)));
    }

    /// Of 60 games in which a side wins 40% and draws 30%.
    fn score(dice: &mut Dice) -> Estimate {
        let mut counts = [0_u32; 3];
        (0..60).for_each(|_| counts[[0, 0, 0, 0, 1, 1, 1, 2, 2, 2][dice.below(10)]] += 1);
        FULL.score(counts[0].into(), counts[1].into(), 60).unwrap()
    }

    #[test]
    fn chance_fools_intervals_and_tests_about_once_in_twenty() {
        let mut dice = Dice::new(1, 0);
        let (mut misses, mut alarms) = (0, 0);
        for _ in 0..2000 {
            let (one, other) = (score(&mut dice), score(&mut dice));
            let [low, high] = one.interval.unwrap();
            misses += u32::from(!(low..high).contains(&0.55));
            alarms += u32::from(one.p_value(other) < RISK);
        }
        assert!((60..130).contains(&misses) && (60..130).contains(&alarms), "{misses} {alarms}");
    }

    #[test]
    fn a_sequential_interval_holds_however_often_it_is_looked_at() {
        let mut dice = Dice::new(3, 0);
        for chance in [5, 7, 9] {
            let (truth, mut misses) = (chance as f64 / 10.0, [0, 0]);
            for _ in 0..200 {
                let (mut wins, mut has_missed) = (0.0, [false; 2]);
                for games in 1..=1000 {
                    wins += f64::from(dice.below(10) < chance);
                    for (has_missed, is_sequential) in has_missed.iter_mut().zip([false, true]) {
                        let score = FULL.sequential(is_sequential).score(wins, 0.0, games);
                        let [low, high] = score.unwrap().interval.unwrap();
                        *has_missed |= !(low..=high).contains(&truth);
                    }
                }
                (0..2).for_each(|sort| misses[sort] += u32::from(has_missed[sort]));
            }
            assert!(misses[0] > 50 && misses[1] <= 12, "{truth}: {misses:?}");
        }
    }

    /// The mean length of 400 games, played by eight engines that each have a habit of their own.
    /// It is given without the replicates, and with them.
    fn length(dice: &mut Dice, usual: u64) -> [Estimate; 2] {
        let (mut all, mut means) = (Sums::default(), Vec::new());
        for _ in 0..8 {
            let (habit, mut own) = (dice.below(4) + dice.below(4), Sums::default());
            for _ in 0..50 {
                let length = usual + (habit + dice.below(10)) as u64;
                all.add(length, 1);
                own.add(length, 1);
            }
            means.extend(FULL.ratio(&own).map(|it| it.value));
        }
        let pooled = FULL.ratio(&all).unwrap();
        [pooled, pooled.across(&means)]
    }

    #[test]
    fn the_habits_of_replicates_are_no_difference_but_a_real_one_shows() {
        let mut dice = Dice::new(2, 0);
        let (mut naive, mut alarms, mut misses, mut finds) = (0, 0, 0, 0);
        for _ in 0..1000 {
            let [one, same, longer] = [20, 20, 23].map(|usual| length(&mut dice, usual));
            let [low, high] = one[1].interval.unwrap();
            misses += u32::from(!(low..high).contains(&27.5));
            naive += u32::from(one[0].p_value(same[0]) < RISK);
            alarms += u32::from(one[1].p_value(same[1]) < RISK);
            finds += u32::from(one[1].p_value(longer[1]) < RISK);
        }
        assert!((30..70).contains(&alarms) && (30..70).contains(&misses), "{alarms} {misses}");
        assert!(naive > 400 && finds > 850, "{naive} {finds}");
    }

    #[test]
    fn one_replicate_gives_no_interval_and_no_difference() {
        let [low, high] = [1, 99].map(|count| FULL.share(count, 100).unwrap().across(&[0.5]));
        assert_eq!((low.interval, low.p_value(high)), (None, 1.0));
    }

    #[test]
    fn games_that_are_the_same_count_as_one() {
        let thrice = Weight::new(10, 30);
        assert_eq!(rounded(thrice.score(12.0, 9.0, 30)), rounded(FULL.score(4.0, 3.0, 10)));
        assert_eq!(rounded(thrice.share(12, 30)), rounded(FULL.share(4, 10)));
        let (mut once, mut all) = (Sums::default(), Sums::default());
        (0..10).for_each(|figure| once.add(figure, 1));
        (0..30).for_each(|figure| all.add(figure % 10, 1));
        assert_eq!(rounded(thrice.ratio(&all)), rounded(FULL.ratio(&once)));
    }

    #[test]
    fn each_further_test_raises_the_bar() {
        assert_eq!(stand_out(&[0.04]), [true]);
        assert_eq!(stand_out(&[0.04, 0.001, 0.03]), [false, true, false]);
        assert_eq!(stand_out(&[0.04, 0.001, 0.02]), [true, true, true]);
    }
}
