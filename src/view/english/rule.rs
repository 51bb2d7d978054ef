//! A whole rule as one sentence, such as `a queen may not move to its fifth rank`.

use super::{English, Quantity, listed};
use crate::kernel::{
    ActionRule, Body, Chain, Condition, Contents, Ending, Gait, Kinds, Mover, Phase, Region, Rule,
    Score, Scores, Transform, Verdict,
};

impl English<'_> {
    /// What a rule does, with no capital and no full stop, to follow its name.
    pub fn rule(self, rule: &Rule) -> String {
        if let Some(words) = &rule.words {
            let words = words.trim().trim_end_matches('.');
            return match &rule.body {
                Body::Trigger { when, .. } => words.replace("{when}", &self.whenever(when)),
                _ => words.into(),
            };
        }
        let as_side = self.calling_the_side("it");
        match &rule.body {
            Body::Action(action_rule) => self.action_rule(action_rule),
            Body::Forbid(when) => self.ruling(when, "may not", ""),
            Body::Compel(when) => self.ruling(when, "must", " if it can"),
            Body::Transform(transform) => self.transform(transform),
            Body::Variation { tag, when } => {
                format!("{}, the player may choose `{tag}`", self.whenever(when))
            }
            Body::Instead { when, edit } => {
                format!("{}, {} instead", self.whenever(when), self.edit(edit))
            }
            Body::Trigger { event, when, edit } => {
                format!("{}, {}", self.occasion(event, when), self.edit(edit))
            }
            Body::Ending(Ending { when, score: Some(score), .. }) => match score {
                &Score::Share(parts) => {
                    let scores = Scores::new([parts, Scores::POINT - parts])
                        .to_string()
                        .replace('-', " to its opponent's ");
                    format!("a side scores {scores}{}", as_side.proviso(" if", when))
                }
                Score::Points(points) => {
                    let when = self.calling_the_side("a side").proviso(" if", when);
                    format!("the game ends{when}, and each side scores {}", as_side.number(points))
                }
            },
            Body::Ending(ending) => match ending.verdict {
                Verdict::Win => format!("a side wins{}", as_side.proviso(" if", &ending.when)),
                Verdict::Lose => format!("a side loses{}", as_side.proviso(" if", &ending.when)),
                Verdict::Draw => format!(
                    "the game is drawn{}",
                    self.calling_the_side("a side").proviso(" if", &ending.when)
                ),
            },
            Body::Royal(region) => format!(
                "a side is in check if the opponent attacks {}",
                as_side.pieces(region, Quantity::One)
            ),
            Body::Shelter(region) => {
                format!("a royal piece is not in check while it is {}", self.phrase(region))
            }
            Body::Sight(region) => {
                format!("a side sees the squares that are {}", as_side.phrase(region))
            }
            Body::Disguise(pieces, kind) => {
                let pieces = as_side.pieces(pieces, Quantity::One);
                match *kind {
                    Some(kind) => format!(
                        "a side takes {pieces} for {}",
                        self.kinds(kind.into(), Quantity::One)
                    ),
                    None => format!("a side does not see {pieces}"),
                }
            }
            Body::Extra(number) => {
                format!("the actions of a turn go up by {}", self.number(number))
            }
            Body::Cut(when) => format!("a turn ends early{}", self.proviso(" if", when)),
            Body::Except { rule, when } => {
                format!("`{rule}` does not apply{}", self.proviso(" when", when))
            }
            Body::TieBreak(number) => {
                format!("in place of a draw, the side with more wins: {}", as_side.number(number))
            }
            Body::Hint(number) => {
                format!("the engine adds {} to a side's worth", as_side.number(number))
            }
            Body::Impossible(_) => "it warns of a position that play cannot reach".into(),
            Body::Notation(_) => "it says how positions and actions are written".into(),
        }
    }

    /// A condition after its conjunction, unless it always holds.
    fn proviso(self, conjunction: &str, when: &Condition) -> String {
        match when.constant() {
            Some(true) => String::new(),
            Some(false) => " in no position".into(),
            None => format!("{conjunction} {}", self.clause(when)),
        }
    }

    /// What `may not` or `must` be done.
    fn ruling(self, when: &Condition, modal: &str, sequel: &str) -> String {
        match when {
            Condition::Either(sorts) if sequel.is_empty() => {
                return sorts
                    .iter()
                    .map(|it| self.ruling(it, modal, sequel))
                    .collect::<Vec<_>>()
                    .join("; ");
            }
            Condition::Constant(false) => return "it applies to no action".into(),
            _ => {}
        }
        let deed = self.deed(when.parts());
        let inner = self.calling_the_side(if deed.subject.is_some() { "its side" } else { "it" });
        let verb = if deed.verbs.is_empty() { "act".into() } else { deed.infinitive() };
        let rest = match (deed.rest.is_empty() || when.constant().is_some(), sequel) {
            (true, _) => String::new(),
            (false, "") => format!(" if {}", inner.all_of(&deed.rest, false)),
            (false, _) => format!(" so that {},", inner.all_of(&deed.rest, false)),
        };
        format!("{} {modal} {verb}{rest}{sequel}", deed.subject.as_deref().unwrap_or("a side"))
    }

    fn whenever(self, when: &Condition) -> String {
        match when.constant() {
            Some(true) => "with every action".into(),
            Some(false) => "never".into(),
            None => format!("when {}", self.calling_the_side("a side").clause(when)),
        }
    }

    fn occasion(self, event: &str, when: &Condition) -> String {
        let moment = match event {
            "before" | "move" | "aftermath" | "transfer" | "after" => return self.whenever(when),
            "setup" => "at the start, for the first side".into(),
            "ready" => "at the start, for each side".into(),
            "turn start" => "as a side's turn begins".into(),
            "turn end" => "as a side's turn ends".into(),
            "decision" => "before each decision".into(),
            "outcome" => "when the game would end".into(),
            event => format!("at `{event}`"),
        };
        moment + self.proviso(", if", when).as_str()
    }

    fn transform(self, transform: &Transform) -> String {
        let names = transform.into.iter().map(|&kind| self.kinds(kind.into(), Quantity::One));
        let into = super::with_article(&listed(&names.collect::<Vec<_>>(), "or"));
        let inner = self.calling_the_side("its side");
        let case = |(modal, when): (&str, &Condition)| {
            let deed = inner.deed(when.parts());
            // The piece has been named already.
            let clause = match (deed.verbs.is_empty(), deed.rest.is_empty()) {
                _ if when.constant().is_some() => " whenever it moves".into(),
                (false, true) => format!(" when it {}", deed.present()),
                _ => inner.proviso(" when", when),
            };
            format!("{modal} become {into}{clause}")
        };
        let cases = [("may", &transform.may), ("must", &transform.must)];
        let cases = cases.into_iter().filter(|(_, when)| when.constant() != Some(false)).map(case);
        let cases = Some(cases.collect::<Vec<_>>().join(", and ")).filter(|it| !it.is_empty());
        format!("{} {}", self.a_piece(transform.pieces), cases.unwrap_or("never changes".into()))
    }

    fn action_rule(self, action_rule: &ActionRule) -> String {
        let kinds = self.kinds(action_rule.pieces, Quantity::One);
        let (subject, verb) = match action_rule.mover {
            Mover::Own => (self.a_piece(action_rule.pieces), "may"),
            Mover::Enemy => (format!("an enemy {kinds}"), "may be made to"),
            Mover::Neutral => (format!("a neutral {kinds}"), "may be made to"),
            Mover::Hand => (format!("{} in hand", self.a_piece(action_rule.pieces)), "may"),
            Mover::Player => ("a side".into(), "may"),
            Mover::Clock => return "time passes".into(),
        };
        let inner = self.calling_the_side(if action_rule.mover == Mover::Player {
            "it"
        } else {
            "its side"
        });
        let mut text = subject;
        if !matches!(action_rule.from, Region::All) {
            text += &format!(" {}", inner.phrase(&action_rule.from));
        }
        text += &format!(" {verb} {}", inner.movement(action_rule));
        let one = |region| inner.squares(region, Quantity::One);
        text.extend(
            action_rule.partner.as_ref().map(|it| format!(", with {} as its partner", one(it))),
        );
        text.extend(action_rule.chain.map(|chain| match chain {
            Chain::May => ", and may go on while it can capture again",
            Chain::Must => ", and must go on while it can capture again",
        }));
        for region in action_rule.takes.iter().chain(&action_rule.also_takes) {
            text += &format!(", capturing {}", inner.pieces(region, Quantity::Each));
        }
        text.extend(action_rule.choices.as_ref().map(|_| ", making a choice"));
        text.extend(action_rule.takes_amount.then_some(", naming a number"));
        if *action_rule.phase.text != *Phase::MAIN {
            text += &format!(", in the phase `{}`", action_rule.phase.text);
        }
        text += &inner.proviso(", if", &action_rule.when);
        text.extend(
            action_rule.effect.as_ref().map(|effect| format!("; then {}", inner.edit(effect))),
        );
        text
    }

    /// How a way gets to its target.
    fn movement(self, action_rule: &ActionRule) -> String {
        let targets = action_rule
            .to
            .iter()
            .chain(&action_rule.onto)
            .map(|it| self.squares(it, Quantity::One));
        let target =
            Some(targets.collect::<Vec<_>>().join(" that is ")).filter(|it| !it.is_empty());
        let legs = || {
            action_rule.gait.iter().flat_map(Gait::legs).filter(|leg| leg.ends != Contents::NONE)
        };
        let is_special = action_rule.effect.is_some() || action_rule.onto.is_some();
        let (verb, word) = match action_rule.mover {
            Mover::Hand => ("be dropped", "on"),
            _ if action_rule.gait.is_none() && target.is_none() => {
                return "take this action".into();
            }
            Mover::Player | Mover::Clock => ("pick", ""),
            _ if is_special => ("aim", "at"),
            _ if action_rule.gait.is_none() || action_rule.takes.is_some() => ("move", "to"),
            _ if legs().all(|leg| !leg.ends.has(Contents::EMPTY)) => ("capture", "on"),
            _ if legs().all(|leg| leg.ends.has(Contents::ENEMY)) => ("move or capture", "to"),
            _ => ("move", "to"),
        };
        let target =
            target.or((action_rule.mover == Mover::Hand).then(|| "an empty square".into()));
        let parts = [
            Some(verb.into()),
            action_rule.gait.as_ref().map(|gait| Self::gait(self.rules.board().lattice(), gait)),
            target.map(|it| format!("{word} {it}")),
        ];
        parts
            .into_iter()
            .flatten()
            .map(|it: String| it.trim().to_owned())
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// The kinds that the game can have.
    pub fn kinds_in_play(self) -> Kinds {
        self.kinds
    }
}
