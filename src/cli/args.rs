//! The arguments that several commands share.

use std::num::NonZeroUsize;
use std::path::Path;

use clap::Args;

use super::output;
use crate::game::Game;
use crate::host::thread::in_pool;
use crate::kernel::{Fault, Node, Result};
use crate::record::link;
use crate::script::{LoadError, Spec, Variant};
use crate::session::{Opening, Session, record_named};

/// Which rules to load.
#[derive(Args, Clone)]
pub struct VariantArgs {
    /// A built-in name or a .rhai file, then any modifiers: chess, chess+alice, mine.rhai+atomic
    #[arg(value_hint = clap::ValueHint::FilePath)]
    pub variant: String,
    /// Set one of the script's options (repeatable)
    #[arg(long = "set", value_name = "NAME=VALUE")]
    pub settings: Vec<String>,
}

impl VariantArgs {
    pub fn spec(&self) -> Result<Spec> {
        self.with_settings(self.named()?)
    }

    /// The rules that the name or the link stands for, without `--set`.
    pub fn named(&self) -> Result<Spec> {
        match link::is_link(&self.variant) {
            true => Ok(link::read(&self.variant)?.variant.spec),
            false => self.variant.parse(),
        }
    }

    /// These settings, on a game that was named in another way.
    pub fn with_settings(&self, mut spec: Spec) -> Result<Spec> {
        self.settings.iter().try_for_each(|setting| spec.assign(setting))?;
        Ok(spec)
    }

    /// Loads the game, and shows its scripts' warnings.
    pub fn load(&self) -> Result<Variant> {
        Variant::load(&self.spec()?).inspect(|variant| output::warnings(&variant.warnings))
    }
}

/// Where a game starts.
#[derive(Args, Clone, Default)]
pub struct StartArgs {
    /// Seed all chance [default: 0, or a fresh one for a game that a person plays]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Start from this position
    #[arg(long)]
    pub fen: Option<String>,
    /// First play these actions, given as ids or in SAN
    #[arg(long, value_name = "\"A B C\"")]
    pub moves: Option<String>,
}

impl StartArgs {
    pub fn opening(&self) -> Opening {
        let moves = self.moves.clone().unwrap_or_default();
        Opening { seed: self.seed.unwrap_or(0), fen: self.fen.clone(), moves }
    }
}

/// Where random games start.
#[derive(Args)]
pub struct TrialArgs {
    /// Start from this position
    #[arg(long)]
    fen: Option<String>,
    /// Seed the set-ups and the play
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
}

impl TrialArgs {
    /// Gives the first position of a game for its seed.
    pub fn start(&self, variant: &Variant) -> impl Fn(u64) -> Result<Node> {
        let opening = Opening { fen: self.fen.clone(), ..Opening::default() };
        output::warnings(opening.warnings(&variant.rules));
        move |seed| Opening { seed, ..opening.clone() }.start(&variant.rules)
    }
}

/// The rules, and a position in them.
#[derive(Args, Clone)]
pub struct GameArgs {
    #[command(flatten)]
    pub variant: VariantArgs,
    #[command(flatten)]
    pub start: StartArgs,
}

impl GameArgs {
    /// The variant, and its game after `--moves`.
    pub fn load(&self) -> Result<(Variant, Game)> {
        if self.goes_on_from_link() {
            let mut session = self.session(0).map_err(|error| error.fault)?;
            output::warnings(&session.variant().warnings);
            output::warnings(session.take_warnings());
            return Ok((session.variant().clone(), session.game().clone()));
        }
        let variant = self.variant.load()?;
        let opening = self.start.opening();
        output::warnings(opening.warnings(&variant.rules));
        let game = opening.play(&variant.rules)?;
        Ok((variant, game))
    }

    /// With `--fen` or `--seed`, a link gives only its rules.
    fn goes_on_from_link(&self) -> bool {
        link::is_link(&self.variant.variant)
            && self.start.fen.is_none()
            && self.start.seed.is_none()
    }

    /// A session on a built-in name, a script or a record. `seed` serves unless `--seed` is given.
    pub fn session(&self, seed: u64) -> Result<Session, LoadError> {
        let failure = |fault| LoadError::new(fault, Vec::new());
        let name = &self.variant.variant;
        if self.goes_on_from_link() {
            let session = Session::from_link(name);
            return session.and_then(|session| self.go_on(session)).map_err(failure);
        }
        if let Some(path) = record_named(name, Path::new(name)) {
            return self.record(&path).map_err(failure);
        }
        let opening = Opening { seed: self.start.seed.unwrap_or(seed), ..self.start.opening() };
        Session::new(&self.variant.spec().map_err(failure)?, &opening)
    }

    fn record(&self, path: &Path) -> Result<Session> {
        if self.start.fen.is_some() || self.start.seed.is_some() {
            return Err(Fault::new(
                "a saved game has its own start, so it takes no --fen or --seed",
            ));
        }
        let (session, has_more) = Session::open(path, NonZeroUsize::MIN)?;
        if has_more {
            let name = path.display();
            output::warnings([Fault::new(format!(
                "{name} holds several games, and this is the first"
            ))
            .with_help(format!("in the REPL, `open {name} 2` opens the second"))]);
        }
        self.go_on(session)
    }

    /// Applies `--set` and `--moves` to a game that has begun.
    fn go_on(&self, mut session: Session) -> Result<Session> {
        for (name, value) in &self.variant.with_settings(Spec::default())?.settings {
            output::warnings(session.set(name, value)?.stopped);
        }
        for word in self.start.opening().words()? {
            session.play(session.read(&word)?)?;
        }
        Ok(session)
    }
}

/// Whose view of a position to give.
#[derive(Args)]
pub struct Viewer {
    /// Show only what this side sees, in a game with hidden information
    #[arg(long = "as", value_name = "SIDE")]
    side: Option<String>,
}

impl Viewer {
    pub fn view(&self, node: &Node) -> Result<Node> {
        let Some(name) = &self.side else { return Ok(node.clone()) };
        node.seen_by(node.position().board().side_named(name)?)
    }
}

#[derive(Args, Clone, Copy)]
pub struct Threads {
    /// Use this many threads [default: all cores]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
}

impl Threads {
    /// Runs `work` in a rayon pool whose threads may run scripts.
    pub fn run<T: Send>(self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        in_pool(self.threads, work)
    }
}

#[derive(Args, Clone, Copy)]
pub struct Format {
    /// Print JSON Lines, and nothing else
    #[arg(long)]
    pub json: bool,
}
