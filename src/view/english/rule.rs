//! A whole rule as one sentence, such as `a queen may not move to its fifth rank`.

use super::{English, Quantity, listed};
use crate::game::PASS;
use crate::kernel::{
    ActionRule, Body, Chain, Condition, Contents, Decider, Ending, Gait, Kinds, Mover, Number,
    Phase, Region, Rule, Score, Scores, Side, Transform, Verdict,
};

impl English<'_> {
    /// What a rule does, with no capital and no full stop, to follow its name.
    pub fn rule(self, rule: &Rule) -> String {
        // Each exception is a rule of its own, with its own sentence.
        let rule = self.rules.without_exceptions(rule);
        if let Some(words) = rule.words.as_ref().filter(|words| !words.is_empty()) {
            let words = words.trim().trim_end_matches('.');
            return match &rule.body {
                Body::Trigger { when, .. } => words.replace(
                    "{when}",
                    &self.whenever(when).replace("with every action, if", "when"),
                ),
                _ => words.into(),
            };
        }
        let as_side = self.calling_the_side("it");
        match &rule.body {
            Body::Action(action_rule) => self.action_rule(action_rule),
            Body::Forbid(when) => self.ban(&self.settled(when)),
            Body::Compel(when, None) => self.duty(&self.settled(when)),
            Body::Compel(when, Some(score)) => {
                let when = self.settled(when);
                let duty =
                    when.constant().map_or_else(|| self.duty(&when) + ", and", |_| "a side".into());
                format!(
                    "{duty} must choose an action that scores most, where the score is {}",
                    as_side.number(score)
                )
            }
            Body::Transform(transform) => self.transform(transform),
            Body::Variation { tag, when } => {
                format!("{}, the player may choose `{tag}`", self.whenever(when))
            }
            Body::Instead { when, edit } => {
                format!("{}, {} in place of the usual move", self.whenever(when), self.edit(edit))
            }
            Body::Trigger { event, when, edit } if event == "setup" => {
                let first = self.calling_the_side(self.rules.side_name(Side::White));
                let edit = first.edit(edit).replace("friendly", first.side());
                format!("at the start{}, {edit}", first.proviso(", if", when))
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
            Body::Sight(Region::All) => "a side sees the whole board".into(),
            Body::Sight(region) => {
                format!("a side sees each square that is {}", as_side.phrase(region))
            }
            Body::Disguise(pieces, kind) => {
                let pieces = as_side.pieces(pieces, Quantity::One);
                match *kind {
                    Some(kind) => {
                        format!("a side takes {pieces} for {}", self.a_piece(kind.into()))
                    }
                    None => format!("a side does not see {pieces}"),
                }
            }
            Body::Extra(number) => as_side.extra("a side", number),
            Body::Cut(when) => format!("a turn ends early{}", self.proviso(" if", when)),
            Body::Except { rule: None, when: Condition::At(_, pieces) } => {
                format!("{} can neither act nor give check", as_side.pieces(pieces, Quantity::One))
            }
            Body::Except { rule: None, when } => {
                format!("no piece acts{}", self.proviso(" when", when))
            }
            Body::Except { rule: Some(rule), when } if let Some(side) = self.only_side(when) => {
                format!("`{rule}` does not apply to {side}")
            }
            Body::Except { rule: Some(rule), when } => {
                format!(
                    "`{rule}` does not apply{}",
                    self.calling_the_side("a side").proviso(" when", when)
                )
            }
            Body::TieBreak(number) => {
                let winner = match number {
                    Number::If(condition, score)
                        if let (Some(side), Number::Constant(1..)) =
                            (self.only_side(condition), &**score) =>
                    {
                        side
                    }
                    Number::Count(region)
                        if let Some(("it", pieces)) = as_side.holder(region, Quantity::Several) =>
                    {
                        format!("the side with the most {pieces}")
                    }
                    _ => format!(
                        "the side with the highest score, which is {}",
                        as_side.number(number)
                    ),
                };
                format!("a game that would be drawn is won by {winner}")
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
        match self.settled(when) {
            Condition::Constant(true) => String::new(),
            Condition::Constant(false) => " in no position".into(),
            when => format!("{conjunction} {}", self.clause(&when)),
        }
    }

    fn ban(self, when: &Condition) -> String {
        let deed = self.deed(when.parts());
        match when {
            Condition::Constant(false) => return "it applies to no action".into(),
            Condition::Either(sorts) if !deed.rest.is_empty() => {
                return sorts.iter().map(|it| self.ban(it)).collect::<Vec<_>>().join("; ");
            }
            _ => {}
        }
        let inner = self.calling_the_side(if deed.subject.is_some() { "its side" } else { "it" });
        let has_rest = !deed.rest.is_empty() && when.constant().is_none();
        let rest = has_rest.then(|| format!(" if {}", inner.all_of(&deed.rest)));
        let subject = deed.subject.as_deref().unwrap_or("a side");
        format!("{subject} may not {}{}", deed.infinitive(), rest.unwrap_or_default())
    }

    fn duty(self, when: &Condition) -> String {
        if when.constant().is_some() {
            return "it rules out no action".into();
        }
        let deed = self.deed(when.parts());
        let rest = (!deed.rest.is_empty())
            .then(|| format!(" so that {},", self.calling_the_side("it").all_of(&deed.rest)));
        format!("a side must {}{} if it can", deed.of_the_side(), rest.unwrap_or_default())
    }

    fn extra(self, side: &str, number: &Number) -> String {
        match number {
            Number::If(condition, inner) => match self.only_side(condition) {
                Some(side) => self.extra(&side, inner),
                None => self.extra(side, inner) + self.proviso(" if", condition).as_str(),
            },
            Number::Constant(1) => format!("{side} has one extra move in each turn"),
            Number::Constant(count) => format!("{side} has {count} extra moves in each turn"),
            _ => {
                format!("{side} has as many extra moves in a turn as {} says", self.number(number))
            }
        }
    }

    fn whenever(self, when: &Condition) -> String {
        match self.settled(when) {
            Condition::Constant(true) => "with every action".into(),
            Condition::Constant(false) => "never".into(),
            when => {
                let has_deed = !self.deed(when.parts()).verbs.is_empty()
                    || matches!(when, Condition::Either(_));
                let opening = if has_deed { "when" } else { "with every action, if" };
                format!("{opening} {}", self.calling_the_side("a side").clause(&when))
            }
        }
    }

    fn occasion(self, event: &str, when: &Condition) -> String {
        let moment = match event {
            "before" | "move" | "aftermath" | "transfer" | "after" => return self.whenever(when),
            "ready" => "at the start, for each side".into(),
            "turn start" => "as a side's turn begins".into(),
            "turn end" => "as a side's turn ends".into(),
            "decision" => "before each decision".into(),
            "outcome" => "when the game would end".into(),
            "refused" => "when a side's attempt is refused".into(),
            "side out" => "when a side is out of the game".into(),
            event => format!("at the event `{event}`"),
        };
        moment + self.proviso(", if", when).as_str()
    }

    fn transform(self, transform: &Transform) -> String {
        let names = transform.into.iter().map(|&kind| self.kinds(kind.into(), Quantity::One));
        let into = super::with_article(&listed(&names.collect::<Vec<_>>(), "or"));
        let inner = Self { is_mover_named: true, ..self.calling_the_side("its side") };
        let mut cases = Vec::new();
        for (modal, when) in [("may", &transform.may), ("must", &transform.must)] {
            let change = if cases.is_empty() { format!(" become {into}") } else { String::new() };
            match self.settled(when) {
                Condition::Constant(false) => {}
                Condition::Constant(true) => {
                    cases.push(format!("{modal}{change} whenever it moves"))
                }
                when => cases.push(format!("{modal}{change} when {}", inner.clause(&when))),
            }
        }
        let cases = Some(cases.join(", and ")).filter(|it| !it.is_empty());
        format!("{} {}", self.a_piece(transform.pieces), cases.unwrap_or("never changes".into()))
    }

    fn action_rule(self, action_rule: &ActionRule) -> String {
        let kinds = self.kinds(action_rule.pieces, Quantity::One);
        let phase = &self.rules.phases()[usize::from(*action_rule.phase.get())];
        let (subject, verb) = match action_rule.mover {
            Mover::Own => (self.a_piece(action_rule.pieces), "may"),
            Mover::Enemy => (format!("an enemy {kinds}"), "may be made to"),
            Mover::Neutral => (format!("a neutral {kinds}"), "may be made to"),
            Mover::Hand => (format!("{} in hand", self.a_piece(action_rule.pieces)), "may"),
            Mover::Player if phase.decider == Decider::Chance => ("chance".into(), "will"),
            Mover::Player => ("a side".into(), "may"),
            Mover::Clock => return "time passes".into(),
        };
        let inner = match action_rule.mover {
            Mover::Player => self.calling_the_side("it"),
            _ => Self { is_mover_named: true, ..self.calling_the_side("its side") },
        };
        let mut text = match phase.name == Phase::MAIN {
            true => subject,
            false => format!("in the phase `{}`, {subject}", phase.name),
        };
        if !matches!(action_rule.from, Region::All) {
            text += &format!(" that is {}", inner.phrase(&action_rule.from));
        }
        text += &format!(" {verb} {}", inner.movement(action_rule));
        let one = |region| inner.squares(region, Quantity::One);
        text.extend(
            action_rule.partner.as_ref().map(|it| format!(", with {} as its partner", one(it))),
        );
        text.extend(action_rule.chain.map(|chain| match (chain, &action_rule.onward) {
            (_, Some(onward)) => format!(
                ", and after a capture must go on to {}",
                inner.squares(onward, Quantity::One)
            ),
            (Chain::May, _) => ", and may go on while it can capture again".into(),
            (Chain::Must, _) => ", and must go on while it can capture again".into(),
        }));
        for region in action_rule.takes.iter().chain(&action_rule.also_takes) {
            text += &format!(", capturing {}", inner.pieces(region, Quantity::Each));
        }
        let is_choosing = action_rule.choices.is_some() && action_rule.has_target();
        text.extend(is_choosing.then_some(", making a choice"));
        text.extend(action_rule.takes_amount.then_some(", naming a number"));
        text += &inner.proviso(", if", &action_rule.when);
        text.extend(
            action_rule.effect.as_ref().map(|it| format!(". The effect is to {}", inner.edit(it))),
        );
        text
    }

    /// How an action gets to its target.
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
            _ if !action_rule.has_target() => {
                let is_idle = action_rule.mover == Mover::Player && action_rule.effect.is_none();
                return match action_rule.choices {
                    Some(_) => "make a choice",
                    None if is_idle && action_rule.tag.as_deref() == Some(PASS) => "pass",
                    None => "take this action",
                }
                .into();
            }
            Mover::Player | Mover::Clock => ("pick", ""),
            _ if is_special => ("aim", "at"),
            _ if action_rule.gait.is_none() || action_rule.takes.is_some() => ("move", "to"),
            _ if legs().all(|leg| !leg.ends.intersects(Contents::EMPTY)) => ("capture", "on"),
            _ if legs().all(|leg| leg.ends.intersects(Contents::ENEMY)) => {
                ("move or capture", "to")
            }
            _ => ("move", "to"),
        };
        let target =
            target.or((action_rule.mover == Mover::Hand).then(|| "an empty square".into()));
        let parts = [
            Some(verb.into()),
            action_rule.gait.as_ref().map(|gait| Self::gait(self.rules.board().lattice(), gait)),
            target.map(|it| match action_rule.gait.is_some() && !is_special {
                true => format!(", and must end on {it}"),
                false => format!("{word} {it}"),
            }),
        ];
        parts
            .into_iter()
            .flatten()
            .map(|it: String| it.trim().to_owned())
            .collect::<Vec<_>>()
            .join(" ")
            .replace(" ,", ",")
    }

    /// Whether a rule forbids only what cannot happen in this game.
    pub fn is_idle(self, rule: &Rule) -> bool {
        matches!(&rule.body, Body::Forbid(when) if self.settled(when).constant() == Some(false))
    }

    /// The kinds that the game can have.
    pub fn kinds_in_play(self) -> Kinds {
        self.kinds
    }
}
