//! Estimates with 95% intervals. All is kept in whole numbers, so the order of games never matters.

use serde::{Serialize, Serializer, ser::SerializeStruct};
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// How often a 95% interval, or a test, may be wrong by chance.
const RISK: f64 = 0.05;
/// The standard errors to each side of a 95% interval.
const Z: f64 = 1.959_964;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    /// One game gives a mean no interval.
    pub interval: Option<[f64; 2]>,
    /// The standard error, for comparing.
    error: f64,
    games: u64,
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

impl Estimate {
    pub fn normal(value: f64, error: f64) -> Self {
        Self {
            value,
            interval: Some([value - Z * error, value + Z * error]),
            error,
            games: u64::MAX,
        }
    }

    /// The same, with an interval that holds the value and lies between 0 and `most`.
    fn within(self, most: f64) -> Self {
        let fit =
            |[low, high]: [f64; 2]| [low.clamp(0.0, self.value), high.min(most).max(self.value)];
        Self { interval: self.interval.map(fit), ..self }
    }

    /// How often chance alone would make two estimates differ as much as these.
    pub fn p_value(self, other: Self) -> f64 {
        let (gap, error) = (self.value - other.value, self.error.hypot(other.error));
        match self.games.min(other.games) {
            ..2 => 1.0,
            _ if gap == 0.0 => 1.0,
            games => 2.0 * student(games).sf((gap / error).abs().min(1e6)),
        }
    }
}

/// How much each game of a run counts for in an interval. Games that are the same count as one.
#[derive(Clone, Copy)]
pub struct Weight(f64);

impl Weight {
    pub fn new(distinct: u64, games: u64) -> Self {
        Self(distinct.max(1) as f64 / games.max(1) as f64)
    }

    /// How many independent games so many are worth.
    fn of(self, games: u64) -> u64 {
        (games as f64 * self.0).round() as u64
    }

    /// The share of games that are of some sort, with Wilson's interval.
    pub fn share(self, count: u64, games: u64) -> Option<Estimate> {
        let (value, n) = (count as f64 / games as f64, games as f64 * self.0);
        let middle = (value * n + Z * Z / 2.0) / (n + Z * Z);
        let half = Z * (n * value * (1.0 - value) + Z * Z / 4.0).sqrt() / (n + Z * Z);
        let (interval, error) = (Some([middle - half, middle + half]), half / Z);
        (games > 0).then(|| Estimate { value, interval, error, games: self.of(games) }.within(1.0))
    }

    /// Points per game. The interval supposes two more wins and two more losses, as Agresti and
    /// Coull's does, so that a run of equal results is not taken for a certainty.
    pub fn score(self, wins: f64, draws: f64, games: u64) -> Option<Estimate> {
        let value = (wins + draws / 2.0) / games as f64;
        let [wins, draws, n] = [wins, draws, games as f64].map(|count| count * self.0);
        let middle = (wins + 2.0 + draws / 2.0) / (n + 4.0);
        let error = (((wins + 2.0 + draws / 4.0) / (n + 4.0) - middle * middle) / (n + 4.0)).sqrt();
        let estimate = Estimate { value, games: self.of(games), ..Estimate::normal(middle, error) };
        (games > 0).then(|| estimate.within(1.0))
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
        let interval = (games > 1).then(|| {
            let half = error * student(games).inverse_cdf(1.0 - RISK / 2.0);
            [value - half, value + half]
        });
        Some(Estimate { value, interval, error, games }.within(f64::INFINITY))
    }

    /// A ratio that cannot pass 1.
    pub fn portion(self, sums: &Sums) -> Option<Estimate> {
        self.ratio(sums).map(|ratio| ratio.within(1.0))
    }
}

/// How often chance alone gives a result so many standard errors from the truth.
pub fn normal_p_value(errors: f64) -> f64 {
    2.0 * Normal::standard().sf(errors.abs())
}

fn student(games: u64) -> StudentsT {
    StudentsT::new(0.0, 1.0, (games - 1).min(100_000) as f64).expect("there are two games or more")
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

    const FULL: Weight = Weight(1.0);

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
