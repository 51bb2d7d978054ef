//! Searches a game's options for the settings that are fairest and still decisive.
//!
//! Settings race by successive halving: all play a few games, the worst are dropped, and the rest
//! play as many again. Where there are too many to race, a sample does, and then the winner races its
//! neighbours. A winner is partly the luckiest, so its figures come from a playtest of fresh games.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::plan::{Fixture, Plan, Shard};
use super::play::Playtest;
use super::results::{Report, Results};
use super::run::Event;
use super::scores::Scoring;
use super::tally::Tally;
use super::versions::{Axis, Version, label};
use crate::engine::dice::Dice;
use crate::kernel::{Board, Fault, Result};
use crate::script::{GameOption, Value, Variant, interrupt};

/// The games that every setting plays.
const FIRST_GAMES: u64 = 8;
const MAX_RACES: u64 = 3;
/// What it costs to change an option, on the scale of the gap between two sides' scores.
const COST_OF_CHANGE: f64 = 0.02;

/// For each axis, an index into its values.
type Setting = Vec<usize>;

pub struct Balance {
    variant: Variant,
    axes: Vec<Axis>,
    plan: Plan,
    /// The most games that one setting plays in a race, and those that confirm the winner.
    games: u64,
    /// The share of games that may be drawn or unfinished.
    max_draws: f64,
}

/// All that the search has found, as `--json` prints it.
#[derive(Serialize)]
pub struct Balanced {
    /// The winner's value of each option that was searched.
    pub best: BTreeMap<String, Value>,
    /// Whether the game has those values already.
    pub is_present: bool,
    /// How many settings there are.
    pub settings: u64,
    /// The options that were not searched.
    pub left_alone: Vec<String>,
    /// Those that lasted longest come first.
    pub trials: Vec<Trial>,
    /// The settings that cannot be played, each with the reason.
    pub refused: Vec<(String, String)>,
    pub max_draws: f64,
    /// The playtest of the winner, and then of the present settings if they differ.
    pub confirmation: Report,
    #[serde(skip)]
    pub plan: Plan,
}

/// How one setting did in a race. Having been selected on, these figures have no intervals.
#[derive(Serialize)]
pub struct Trial {
    pub label: String,
    pub games: u64,
    /// In the order of play. An unfinished game counts as a draw.
    pub scores: Vec<f64>,
    /// The share of games that were drawn or unfinished.
    pub draws: f64,
    #[serde(skip)]
    cost: Cost,
}

/// How far a setting is from being fair and decisive, with the least and the most that it may be.
#[derive(Clone, Copy)]
struct Cost {
    likely: f64,
    least: f64,
    most: f64,
}

impl Balance {
    pub const USUAL_MAX_DRAWS: u8 = 50;

    /// `vary` names the options as `--vary` does. `max_draws` is in percent.
    pub fn new(
        variant: &Variant,
        vary: &[String],
        plan: Plan,
        games: u64,
        max_draws: u8,
    ) -> Result<Self> {
        let mut axes: Vec<Axis> = Vec::new();
        for text in vary {
            let axis = Axis::parse(variant, text)?;
            if axes.iter().any(|other| other.option == axis.option) {
                return Err(Fault::new(format!("--vary names `{}` twice", axis.option.name)));
            }
            axes.push(axis);
        }
        if vary.is_empty() {
            axes = usual_axes(variant)?;
        }
        let max_draws = f64::from(max_draws) / 100.0;
        Ok(Self { variant: variant.clone(), axes, plan, games, max_draws })
    }

    pub async fn run(
        &self,
        listen: &mut (impl FnMut(Event<'_>) -> Result<()> + Send),
    ) -> Result<Balanced> {
        let mut dice = Dice::new(self.plan.seed, u64::MAX);
        let (mut trials, mut refused) = (BTreeMap::new(), BTreeMap::new());
        let (mut field, mut best) = (self.sample(&mut dice), None::<(Setting, Version)>);
        for race in 0..MAX_RACES {
            let mut entrants = Vec::from_iter(best.clone());
            field.retain(|it| !trials.contains_key(it) && !refused.contains_key(it));
            for setting in field.drain(..).take(Plan::MAX_ARMS - entrants.len()) {
                match self.load(&setting) {
                    Ok(version) => entrants.push((setting, version)),
                    Err(fault) => drop(refused.insert(setting, fault)),
                }
                interrupt::check()?;
            }
            if entrants.len() == best.iter().len() {
                break;
            }
            let plan = Plan { quick: true, skipped: race * self.games, ..self.plan.clone() };
            let versions = entrants.iter().map(|(_, version)| version.clone()).collect();
            let changes = Vec::from_iter(entrants.iter().map(|(setting, _)| self.changes(setting)));
            let (winner, raced) =
                self.race(&Playtest::comparing(plan, versions), &changes, listen).await?;
            trials.extend(entrants.iter().map(|(setting, _)| setting.clone()).zip(raced));
            field = self.neighbours(&entrants[winner].0, &mut dice);
            best = Some(entrants.swap_remove(winner));
        }
        let Some((setting, version)) = best else {
            let (setting, fault) = refused.pop_first().expect("some setting was tried");
            let label = label(&self.values(&setting));
            return Err(
                fault.with_note(format!("with {label}; no other setting can be played either"))
            );
        };
        let is_present = self.changes(&setting) == 0;
        let (plan, confirmation) = self.confirm(version, is_present, listen).await?;
        let mut trials = Vec::from_iter(trials);
        trials.sort_by(|(_, one), (_, other)| one.cost.likely.total_cmp(&other.cost.likely));
        trials.sort_by_key(|(other, trial)| (*other != setting, Reverse(trial.games)));
        let named = |(option, value): (&GameOption, &Value)| (option.name.clone(), value.clone());
        let is_left = |option: &&GameOption| self.axes.iter().all(|it| it.option != **option);
        let reason =
            |(it, fault): (&Setting, &Fault)| (label(&self.values(it)), fault.cause().into());
        Ok(Balanced {
            best: self.values(&setting).into_iter().map(named).collect(),
            is_present,
            settings: self.settings(),
            left_alone: self
                .variant
                .options
                .iter()
                .filter(is_left)
                .map(|it| it.name.clone())
                .collect(),
            trials: trials.into_iter().map(|(_, trial)| trial).collect(),
            refused: refused.iter().map(reason).collect(),
            max_draws: self.max_draws,
            confirmation,
            plan,
        })
    }

    /// The winning arm, and how each did. `changes` counts the options that each arm changes.
    async fn race(
        &self,
        playtest: &Playtest,
        changes: &[usize],
        listen: &mut (impl FnMut(Event<'_>) -> Result<()> + Send),
    ) -> Result<(usize, Vec<Trial>)> {
        let (mut results, mut left) = (Results::new(playtest, self.games), playtest.arms());
        let mut games = FIRST_GAMES.min(self.games);
        loop {
            let fixtures = Playtest::fixtures(Shard::WHOLE, games, &left, 0);
            playtest.play_all(fixtures, "games of this round", &mut results, listen).await?;
            let trial = |arm: usize| {
                let label = playtest.plan.arms[arm].label.clone().unwrap_or_default();
                self.trial(
                    label,
                    changes[arm],
                    &results.tallies[arm],
                    playtest.variants[arm].rules.board(),
                )
            };
            let trials: Vec<Trial> = playtest.arms().into_iter().map(trial).collect();
            let cost = |arm: usize| trials[arm].cost;
            left.sort_by(|&a, &b| cost(a).likely.total_cmp(&cost(b).likely).then(a.cmp(&b)));
            let best = left[0];
            left.truncate(left.len().div_ceil(2).max(self.games.div_ceil(games) as usize));
            left.retain(|&arm| arm == best || cost(arm).least <= cost(best).most);
            if left.len() == 1 || games == self.games {
                return Ok((best, trials));
            }
            games = self.games.min(2 * games);
        }
    }

    fn trial(&self, label: String, changes: usize, tally: &Tally, board: &Board) -> Trial {
        let scoring = Scoring { is_sequential: false, factor: 1.0 };
        let bounds = board.sides().iter().filter_map(|side| scoring.bounds(tally, board, side));
        let scores: Vec<f64> =
            bounds.clone().map(|it| it.worst.value.midpoint(it.best.value)).collect();
        let (lows, highs): (Vec<f64>, Vec<f64>) = bounds
            .map(|it| it.interval().unwrap_or([0.0, 1.0]))
            .map(|[low, high]| (low, high))
            .unzip();
        let draws =
            tally.share(|it| it.counts.draws + it.counts.unfinished).expect("it has played");
        let [fewest_draws, most_draws] = draws.interval.unwrap_or([0.0, 1.0]);
        // The gap between the sides counts most, until there are too many draws.
        let cost = |tops: &[f64], bottoms: &[f64], draws: f64| {
            let gaps = tops.iter().flat_map(|top| bottoms.iter().map(move |bottom| top - bottom));
            let dullness = 0.1 * draws + 4.0 * (draws - self.max_draws).max(0.0);
            gaps.fold(0.0, f64::max) + dullness + COST_OF_CHANGE * changes as f64
        };
        let cost = Cost {
            likely: cost(&scores, &scores, draws.value),
            least: cost(&lows, &highs, fewest_draws),
            most: cost(&highs, &lows, most_draws),
        };
        Trial { label, games: tally.counts.games, scores, draws: draws.value, cost }
    }

    async fn confirm(
        &self,
        winner: Version,
        is_present: bool,
        listen: &mut (impl FnMut(Event<'_>) -> Result<()> + Send),
    ) -> Result<(Plan, Report)> {
        let mut versions = vec![winner];
        if !is_present {
            let label = Some("the present settings".into());
            versions.push(Version { label, ..Version::plain(&self.variant) });
        }
        let plan = Plan { skipped: MAX_RACES * self.games, ..self.plan.clone() };
        let playtest = Playtest::comparing(plan, versions);
        let mut results = Results::new(&playtest, self.games);
        playtest.run(Shard::WHOLE, &mut results, listen).await?;
        let report = results.report(&playtest);
        Ok((playtest.plan, report))
    }

    fn load(&self, setting: &Setting) -> Result<Version> {
        let version = Version::plain(&self.variant).with(&self.values(setting))?;
        match self.plan.begin(&version.variant.rules, Fixture::default())?.now().outcome() {
            Some(_) => Err(Fault::new("the game is over before it begins")),
            None => Ok(version),
        }
    }

    fn values(&self, setting: &Setting) -> Vec<(&GameOption, &Value)> {
        self.axes.iter().zip(setting).map(|(it, &index)| (&it.option, &it.values[index])).collect()
    }

    /// In how many options a setting differs from the present one.
    fn changes(&self, setting: &Setting) -> usize {
        self.values(setting).iter().filter(|(option, value)| option.value != **value).count()
    }

    fn settings(&self) -> u64 {
        self.axes.iter().fold(1, |all, axis| all.saturating_mul(axis.values.len() as u64))
    }

    /// Every setting, or else the present one and a Latin hypercube, which covers each axis evenly.
    fn sample(&self, dice: &mut Dice) -> Vec<Setting> {
        if self.settings() <= Plan::MAX_ARMS as u64 {
            let extended = |all: Vec<Setting>, axis: &Axis| {
                let with = |index| all.iter().map(move |it| [&it[..], &[index]].concat());
                (0..axis.values.len()).flat_map(with).collect()
            };
            return self.axes.iter().fold(vec![Vec::new()], extended);
        }
        let size = Plan::MAX_ARMS - 1;
        let mut sample = vec![Setting::new(); 1 + size];
        for Axis { option, values } in &self.axes {
            let mut column = Vec::from_iter((0..size).map(|row| row * values.len() / size));
            dice.shuffle(&mut column);
            column.push(values.iter().position(|it| *it == option.value).unwrap_or(0));
            sample.iter_mut().zip(column).for_each(|(setting, index)| setting.push(index));
        }
        sample.sort();
        sample.dedup();
        sample
    }

    /// The settings that differ in one option. In a long list it moves by a power of two.
    fn neighbours(&self, setting: &Setting, dice: &mut Dice) -> Vec<Setting> {
        const SHORT_LIST: usize = 16;
        let mut neighbours = Vec::new();
        for (axis, Axis { values, .. }) in self.axes.iter().enumerate() {
            for index in 0..values.len() {
                if values.len() <= SHORT_LIST || index.abs_diff(setting[axis]).is_power_of_two() {
                    neighbours.push([&setting[..axis], &[index], &setting[axis + 1..]].concat());
                }
            }
        }
        dice.shuffle(&mut neighbours);
        neighbours
    }
}

/// The options that the game's own scripts declare, or else those that it inherits from built-in
/// ones. An option that has been set stays as it is.
fn usual_axes(variant: &Variant) -> Result<Vec<Axis>> {
    let is_free = |option: &&GameOption| option.value == option.default;
    let axes = variant.options.iter().filter(is_free).map(Axis::of);
    let parents = || variant.lineage.iter().skip(1).filter(|it| it.built_in);
    let (inherited, own): (Vec<_>, Vec<_>) = (axes.filter(|axis| axis.values.len() > 1))
        .partition(|axis| parents().any(|it| it.name == axis.option.script));
    [own, inherited].into_iter().find(|axes| !axes.is_empty()).ok_or_else(|| {
        Fault::new("this game has no option to search").with_help(
            "declare one with `game.option`, or give the values to try, as in `--vary NAME=A,B`",
        )
    })
}
