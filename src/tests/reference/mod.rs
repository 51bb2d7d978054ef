//! Holds the kernel's tables to what a walk over the board finds, and its folded rules to the declared ones.

mod walk;

use std::collections::BTreeSet;

use walk::Walk;

use crate::kernel::{
    Action, Body, CompiledAction, Contents, Context, Mover, Node, Result, Square, Squares, plane,
    with_width,
};

impl Node {
    /// The ids of the playable actions, sorted, as found without plans or masks. On the way, it checks
    /// the tables from which both generators take their moves and attacks.
    pub fn reference_ids(&self) -> Result<Vec<String>> {
        let position = self.position();
        for side in position.sides().iter() {
            let context = &Context::new(position, side).without_action();
            for compiled in position.action_rules().filter(|_| position.may_act(side)) {
                if compiled.position_condition.holds(context)? {
                    check_moves(context, compiled)?;
                }
            }
            check_attacks(self, context)?;
        }
        self.playable()
            .iter()
            .try_for_each(|&action| check_folding(&self.context(action), action))?;
        let node = self.showing(position.clone(), self.reference_list()?);
        Ok(node.sorted_ids(if self.playable().is_empty() { &[] } else { node.playable() }))
    }
}

fn check_moves(context: &Context<'_>, compiled: &CompiledAction) -> Result<()> {
    let (position, board) = (context.position, context.position.board());
    let declared = position.rules().rule(compiled.rule);
    let Body::Action(rule) = &declared.body else { unreachable!() };
    let Some(gait) = &rule.gait else { return Ok(()) };
    for (from, owner, kind) in position.pieces() {
        let is_mover = match rule.mover {
            Mover::Own => owner == Some(context.side),
            Mover::Enemy => owner.is_some_and(|it| board.enemies(context.side).contains(it)),
            _ => owner.is_none(),
        };
        if !is_mover || !rule.pieces.contains(kind) {
            continue;
        }
        let may_start = rule.from.contains(context, from)?;
        assert_eq!(
            compiled.action_rule.from.contains(context, from)?,
            may_start,
            "{}",
            declared.name
        );
        if !may_start {
            continue;
        }
        let start = Action::new(compiled.index, context.side, kind, from);
        let (facing, mut walked) = (position.facing(rule, context.side, from), BTreeSet::new());
        for path in &gait.paths {
            Walk::new(board, facing, from, &|at| position.contents(facing, at)).along(
                path,
                &mut |stop| {
                    if rule.onto.is_some() || stop.ends.intersects(stop.contents) {
                        walked.insert((stop.to, stop.captured.to_vec()));
                    }
                },
            );
        }
        for region in rule.to.iter().chain(&rule.onto) {
            let targets: Squares = walked.iter().map(|(to, _)| *to).collect();
            let aim =
                targets.filter(|to| region.contains(&context.considering(start, None), to))?;
            walked.retain(|(to, _)| aim.contains(*to));
        }
        let tabled: BTreeSet<_> = with_width!(position.width(), N => {
            let stops = context.stops::<N>(compiled, start)?;
            let landings = stops.landings.iter().map(|it| (it.to, it.on_the_way.to_vec()));
            stops.plain.iter().map(|to| (to, Vec::new())).chain(landings).collect()
        });
        assert_eq!(tabled, walked, "{} from {}", declared.name, board.coord(from));
    }
    Ok(())
}

/// Checks the attacks of the context's side on royal pieces, on the squares that these can go to, and
/// now and then on one more.
fn check_attacks(node: &Node, context: &Context<'_>) -> Result<()> {
    let (position, rules) = (node.position(), node.rules());
    let mut cases = Vec::new();
    // Each square's table takes time to build, so most positions get none.
    let any = Square::new(position.key() as usize % (8 * position.board().cells()));
    if any.index() < position.board().cells() && position.is_open(any) {
        cases.push((any, Square::NONE));
    }
    for side in position.opponents(context.side).iter() {
        for royal in position.squares_of(side, rules.royal_kinds()) {
            let moves = node.playable().iter().filter(|it| it.from() == Some(royal));
            let targets = moves.filter_map(|it| it.to()).filter(|&to| position.is_open(to));
            cases.extend(targets.map(|to| (to, royal)).chain([(royal, Square::NONE)]));
            for (rule, zone) in &rules.irregular_attacks {
                let is_known =
                    zone.contains(context, royal)? || attacks(context, royal, Square::NONE)?;
                assert!(is_known || context.capture_by_rule(*rule, royal)?.is_none());
            }
        }
    }
    for (square, leaving) in cases {
        let tabled = with_width!(position.width(), N => context.table_attack::<N>(context.side, square, leaving)?.is_some());
        assert_eq!(
            tabled,
            attacks(context, square, leaving)?,
            "on {}",
            position.board().coord(square)
        );
    }
    Ok(())
}

/// Whether the gait of one of the side's pieces attacks a square, once the piece on `leaving` has left.
fn attacks(context: &Context<'_>, square: Square, leaving: Square) -> Result<bool> {
    let position = context.position;
    let contents = |at| match at {
        _ if at == square => Contents::ENEMY,
        _ if at == leaving && position.has(plane::COVERED, at) => Contents::OBSTACLE,
        _ if at == leaving => Contents::EMPTY,
        _ => position.contents(context.side, at),
    };
    for compiled in position.rules().sorted.actions.iter().filter(|it| it.in_attack_table) {
        for from in position.squares_of(context.side, compiled.action_rule.pieces) {
            let mut captures = Vec::<(Square, Squares)>::new();
            for path in compiled.action_rule.gait.iter().flat_map(|gait| &gait.paths) {
                Walk::new(position.board(), context.side, from, &contents).along(
                    path,
                    &mut |stop| {
                        let there = (stop.contents != Contents::EMPTY).then_some(stop.to);
                        let victims: Squares = stop.captured.iter().copied().chain(there).collect();
                        if stop.ends.intersects(stop.contents) && victims.contains(square) {
                            captures.push((stop.to, victims));
                        }
                    },
                );
            }
            for (to, victims) in captures {
                if context.may_attack(compiled, from, to, victims)? {
                    return Ok(true);
                }
            }
        }
    }
    Ok(false)
}

/// Checks that the regions and the condition of an action's rule mean the same once they are folded.
fn check_folding(context: &Context<'_>, action: Action) -> Result<()> {
    let rules = context.position.rules();
    let (declared, folded) = (rules.action_rule(action), &rules.compiled(action).action_rule);
    let pairs = [
        (&declared.partner, &folded.partner),
        (&declared.takes, &folded.takes),
        (&declared.also_takes, &folded.also_takes),
    ];
    for (declared, folded) in pairs.into_iter().filter_map(|(a, b)| a.as_ref().zip(b.as_ref())) {
        assert_eq!(declared.squares(context)?, folded.squares(context)?, "{declared:?}");
    }
    assert_eq!(declared.when.holds(context)?, folded.when.holds(context)?, "{:?}", declared.when);
    Ok(())
}
