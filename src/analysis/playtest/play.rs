//! Playing one game of a plan, or playing it again from its record.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize, Serializer};

use super::facts::Facts;
use super::journal::Record;
use super::odds;
use super::plan::{Arm, Fixture, Knowledge, Plan, Purpose, follow};
use super::versions::Version;
use crate::analysis::pool::Job;
use crate::engine::dice::Dice;
use crate::engine::{Choice, Engine, Learnt, Memory, Request};
use crate::game::{Game, Turn};
use crate::kernel::{Fault, Result};
use crate::notation::fen;
use crate::notation::pgn::UNFINISHED;
use crate::record::SavedGame;
use crate::script::{Variant, interrupt};

/// A plan whose rules are loaded. As JSON it is that plan.
#[derive(Deserialize)]
#[serde(try_from = "Plan")]
pub struct Playtest {
    pub plan: Plan,
    /// By arm.
    pub variants: Vec<Variant>,
    novices: Vec<OnceLock<Engine>>,
    /// By arm and replicate. It is empty if the novices play.
    learnt: Vec<Vec<Engine>>,
}

/// A game that has ended, or has reached the cap.
pub struct Played {
    pub record: Record,
    pub game: Game,
    /// At other strengths than the plan's, only the result is wanted.
    pub(super) facts: Option<Facts>,
}

impl Job for Fixture {
    const NAME: &str = "game";
    type Shared = Playtest;
    type Output = Played;

    fn run(&self, playtest: &Playtest) -> Result<Played> {
        let (record, game) = playtest.play(*self)?;
        Played::new(record, game, None)
    }

    fn receive(playtest: &Playtest, json: &str) -> Result<Played> {
        let (record, rules) = serde_json::from_str(json).expect("a worker has just written it");
        let game = playtest.game(&record)?;
        Played::new(record, game, rules)
    }
}

impl Played {
    /// `rules` is [`Facts::rules`], if that is known.
    fn new(record: Record, game: Game, rules: Option<Vec<u64>>) -> Result<Self> {
        let facts = (record.fixture.strength == 0).then(|| Facts::of(&game, rules)).transpose()?;
        Ok(Self { record, game, facts })
    }
}

/// Only the record, and the one fact that is slow to find again.
impl Serialize for Played {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.record, self.facts.as_ref().map(|it| &it.rules)).serialize(serializer)
    }
}

impl Serialize for Playtest {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.plan.serialize(serializer)
    }
}

/// One that plays as the plan's own did, with all that its engines had learnt.
impl TryFrom<Plan> for Playtest {
    type Error = Fault;

    fn try_from(plan: Plan) -> Result<Self> {
        let learnt = plan.learnt.iter().map(|it| it.weights().into()).collect();
        let mut playtest = Self::load(plan)?;
        playtest.use_learnt(learnt).map(|()| playtest)
    }
}

impl Playtest {
    /// `variants` are those that the plan's arms describe.
    pub fn new(plan: Plan, variants: Vec<Variant>) -> Self {
        let novices = variants.iter().map(|_| OnceLock::new()).collect();
        Self { plan, variants, novices, learnt: Vec::new() }
    }

    /// The plan with an arm for each version of the rules.
    pub fn comparing(plan: Plan, versions: Vec<Version>) -> Self {
        let arms = versions.iter().map(|it| Arm::new(&it.variant, it.label.clone())).collect();
        Self::new(Plan { arms, ..plan }, versions.into_iter().map(|it| it.variant).collect())
    }

    pub fn load(plan: Plan) -> Result<Self> {
        if !(1..=Plan::MAX_ARMS).contains(&plan.arms.len()) {
            return Err(Fault::new(format!("a run has 1 to {} arms", Plan::MAX_ARMS)));
        }
        let variants = plan.arms.iter().map(Arm::load).collect::<Result<_>>()?;
        Ok(Self::new(plan, variants))
    }

    /// Has the engines play with these weights, by arm and replicate.
    pub fn use_learnt(&mut self, learnt: Vec<Vec<Learnt>>) -> Result<()> {
        let engines = |(arm, replicates): (usize, &Vec<Learnt>)| {
            replicates.iter().map(|it| self.novice(arm)?.knowing(it)).collect()
        };
        self.learnt = (0..self.variants.len()).zip(&learnt).map(engines).collect::<Result<_>>()?;
        self.plan.learnt = learnt.into_iter().map(Knowledge::Weights).collect();
        Ok(())
    }

    /// An arm's engine before it has learnt anything.
    pub fn novice(&self, arm: usize) -> Result<&Engine> {
        if let Some(engine) = self.novices[arm].get() {
            return Ok(engine);
        }
        let rules = &self.variants[arm].rules;
        let engine = match self.plan.purpose {
            Purpose::Playtest => Engine::new(rules)?,
            // An engine that believed the script's guesses would tend to confirm them.
            Purpose::Values => Engine::unaided(rules)?,
        };
        Ok(self.novices[arm].get_or_init(|| engine))
    }

    fn engine(&self, game: u64, arm: usize) -> Result<&Engine> {
        let replicate = self.plan.replicate(game, arm).unwrap_or(0);
        self.learnt.get(arm).and_then(|it| it.get(replicate)).map_or_else(|| self.novice(arm), Ok)
    }

    pub fn play(&self, fixture: Fixture) -> Result<(Record, Game)> {
        let rules = &self.variants[fixture.arm].rules;
        let engine = self.engine(fixture.game, fixture.arm)?;
        let mut game = self.plan.begin(rules, fixture)?;
        let mut record = Record { fixture, ..Record::default() };
        let mut dice = Dice::new(self.plan.seed_of(fixture), 0);
        if self.plan.purpose == Purpose::Values {
            let text = fen::write(odds::deal(engine, game.now(), &mut dice)?.position())?;
            game = Game::new(fen::read(rules, &text)?);
            record.fen = Some(text);
        }
        let played = self.play_out(engine, &mut game, &mut record, &mut dice);
        record.actions = game.ids()?.join(" ");
        played.map_err(|fault| self.locate(fault, &record))?;
        record.result = result(&game);
        Ok((record, game))
    }

    fn play_out(
        &self,
        engine: &Engine,
        game: &mut Game,
        record: &mut Record,
        dice: &mut Dice,
    ) -> Result<()> {
        let (mut cap, mut decisions) = (game.actions().len() + self.plan.max_plies as usize, 0);
        let memory = Memory::default();
        while let Some(turn) = game.now().turn().filter(|_| game.actions().len() < cap) {
            interrupt::check()?;
            let node = game.now();
            let mut ask = |side, seed| -> Result<Choice> {
                let player = self.plan.player(record.fixture, side);
                let request = Request::new(player, seed).in_game(game, side, &memory);
                let choice = match decisions < self.plan.opening {
                    true => engine.improvise(node, &request)?,
                    false => engine.choose(node, &request)?,
                };
                record.nodes += choice.nodes;
                Ok(choice)
            };
            let mut sides = vec![node.position().flow().side];
            if turn == Turn::Both {
                sides = node.position().sides().iter().collect();
                dice.shuffle(&mut sides);
            }
            // In real time the quickest side acts, and time passes when none wants to.
            let mut action = ask(sides[0], dice.word())?.action;
            for &side in &sides[1..] {
                if node.is_clock(action) {
                    action = ask(side, dice.word())?.action;
                }
            }
            game.play(action)?;
            match game.now().is_refusal(action) && game.now().turn() == Some(turn) {
                true => cap += 1,
                false => decisions += u32::from(turn != Turn::Chance),
            }
        }
        Ok(())
    }

    fn locate(&self, fault: Fault, record: &Record) -> Fault {
        if interrupt::is_raised() {
            return fault;
        }
        let mut flags = format!("--seed {}", self.plan.set_up_seed(record.fixture));
        if let Some(fen) = record.fen.as_ref().or(self.plan.fen.as_ref()) {
            flags += &format!(" --fen \"{fen}\"");
        }
        let (Fixture { game, arm, .. }, actions) = (record.fixture, &record.actions);
        let with = self.plan.arms[arm].label.as_ref().map(|label| format!(" with {label}"));
        let with = with.unwrap_or_default();
        fault.with_note(format!(
            "in game {game}{with}, looking ahead from {flags} --moves \"{actions}\""
        ))
    }

    /// The game that a record describes. It must have the record's result under these rules.
    pub fn game(&self, record: &Record) -> Result<Game> {
        let Fixture { game, arm, strength } = record.fixture;
        let is_played = game > 0 && (strength == 0 || self.plan.player_at(strength).is_some());
        let Some(Variant { rules, .. }) = self.variants.get(arm).filter(|_| is_played) else {
            return Err(Fault::new("this game is no part of the run"));
        };
        let start = match &record.fen {
            Some(text) => Game::new(fen::read(rules, text)?),
            None => self.plan.set_up(rules, record.fixture)?,
        };
        let game = follow(start, record.actions.split_whitespace())?;
        match result(&game) {
            found if found == record.result => Ok(game),
            found => Err(Fault::new(format!("this game ends {found}, not {}", record.result))),
        }
    }

    pub fn replay(&self, record: Record) -> Result<Played> {
        let game = self.game(&record)?;
        Played::new(record, game, None)
    }

    pub fn pgn(&self, played: &Played) -> Result<String> {
        let fixture = played.record.fixture;
        let (variant, seed) = (self.variants[fixture.arm].clone(), self.plan.set_up_seed(fixture));
        let mut saved = SavedGame::new(variant, seed, played.game.clone());
        saved.annotations.set_tag("Event", "Playtest");
        saved.annotations.set_tag("Round", fixture.game.to_string());
        for side in played.game.start().rules().board().sides().iter() {
            saved.annotations.set_player(side, &self.plan.player(fixture, side).to_string());
        }
        saved.to_pgn()
    }
}

fn result(game: &Game) -> String {
    game.now().outcome().map_or(UNFINISHED.into(), |outcome| outcome.to_string())
}
