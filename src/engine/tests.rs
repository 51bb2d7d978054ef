use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::network::{
    Accumulator, Input, OUTPUT_ONE, POINTS_PER_LOGIT, Pair, PairWeights, UNIT_ONE, UNITS,
};
use super::*;
use crate::game::Game;
use crate::kernel::Kinds;
use crate::notation::fen;
use crate::script::{Spec, Variant, catalog};

fn rules(name: &str) -> Arc<Rules> {
    Variant::load(&name.parse().unwrap()).unwrap().rules
}

fn script(text: &str) -> Arc<Rules> {
    let source = format!("game.extend(\"chess\");\n{text}");
    Variant::load(&Spec::from_source("test.rhai", &source)).unwrap().rules
}

fn request(nodes: u64) -> Request<'static> {
    Request::new(Player::Nodes(nodes), 0)
}

/// The id of the action that it picks in a position, and its score.
fn best(rules: &Arc<Rules>, position: &str, nodes: u64) -> (String, Score) {
    let node = fen::read(rules, position).unwrap();
    let choice = Engine::new(rules).unwrap().choose(&node, &request(nodes)).unwrap();
    choice
        .line
        .iter()
        .try_fold(node.clone(), |node, action| {
            node.actions().contains(action).then(|| node.play(*action).unwrap())
        })
        .expect("its line is legal");
    (node.id(choice.action), choice.score.unwrap())
}

fn guesses(rules: &Arc<Rules>, letters: &str) -> Vec<i32> {
    let engine = Engine::new(rules).unwrap();
    let kinds = Kind::parse_list(letters).unwrap();
    kinds.into_iter().map(|kind| engine.guess(rules.board(), kind)).collect()
}

#[test]
fn it_mates_in_two() {
    let found = best(&rules("chess"), "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", 20_000);
    assert_eq!(found, ("a1a6".into(), Score::Wins(3)));
}

#[test]
fn it_takes_a_loose_piece_but_not_a_guarded_one() {
    let chess = rules("chess");
    assert_eq!(best(&chess, "4k3/8/8/3r4/8/8/8/3QK3 w - - 0 1", 300).0, "d1d5");
    assert_ne!(best(&chess, "4k3/8/4p3/3r4/8/8/8/3QK3 w - - 0 1", 300).0, "d1d5");
}

#[test]
fn it_plans_a_turn_of_several_actions() {
    let monster = rules("chess+monster");
    let start = Node::start(&monster, 0).unwrap();
    let mut position =
        fen::read(&monster, "7k/6pp/8/8/8/8/8/K6R w - - 0 1").unwrap().position().clone();
    position.set_progress(0, start.position().flow().left, 1, None);
    let node = Node::new(position).unwrap();
    let mut game = Game::new(node.clone());
    let choice = Engine::new(&monster).unwrap().choose(&node, &request(20_000)).unwrap();
    choice.line.iter().for_each(|&action| game.play(action).unwrap());
    assert_eq!(game.now().outcome().and_then(|outcome| outcome.winner()), Some(Side::White));
}

#[test]
fn it_counts_on_a_roll_only_as_far_as_every_outcome_allows() {
    let dice = |wins: &str| {
        script(&format!(
            r#"game.variable("die");
            game.phase("roll", #{{ timing: "after", by: "chance" }});
            game.action("roll", #{{
                phase: "roll",
                choices: |pos| ["1", "2"],
                effect: |pos, action| pos.set("die", parse_int(action.choice)),
            }});
            game.win("lucky", reaches("N", "h3") & variable("die") {wins});"#
        ))
    };
    let position = "4k3/p7/8/8/8/8/P7/4K1N1 w - - 0 1";
    assert_eq!(best(&dice("> 0"), position, 60), ("g1h3".into(), Score::Wins(2)));
    let (action, score) = best(&dice("> 1"), position, 60);
    assert!(action == "g1h3" && matches!(score, Score::Lead(1000..)), "{action} {score}");
}

#[test]
fn values_follow_from_the_gaits() {
    let found = guesses(&rules("superknights"), "PBRAQM");
    assert!(found[0] == 100 && found.is_sorted(), "{found:?}");
    let found = guesses(&rules("chess"), "NBRQ");
    let usual = [280..380, 280..400, 450..600, 800..1050];
    assert!(usual.iter().zip(&found).all(|(range, value)| range.contains(value)), "{found:?}");
}

#[test]
fn a_script_may_give_values_and_hints() {
    let rules = script(r#"game.piece("N", "knight", "N", #{ value: 2000 });"#);
    let position = "4k3/8/8/1n3r2/8/3B4/8/4K3 w - - 0 1";
    assert_eq!(best(&rules, position, 300).0, "d3b5");
    let node = fen::read(&rules, position).unwrap();
    let unaided = Engine::unaided(&rules).unwrap().choose(&node, &request(300)).unwrap();
    assert_eq!(node.id(unaided.action), "d3f5");

    let rules = script(r#"game.hint("the rim", count(own("N") & file("h")) * 200);"#);
    assert_eq!(best(&rules, "4k3/p7/8/8/8/8/P7/4K1N1 w - - 0 1", 300).0, "g1h3");
}

#[test]
fn where_pieces_are_won_by_flanking_it_prefers_a_corner_to_more_pieces() {
    let position = "8/8/8/8/4ppp1/2PPppp1/1p6/8[PPPPpppp] w - - 0 1";
    assert_eq!(best(&rules("flipello"), position, 5).0, "P@a1");
}

#[test]
fn it_finds_out_what_wins() {
    let aims = |name| aims::Aims::discover(&rules(name)).unwrap();
    let chess = aims("chess");
    assert!(!chess.giveaway && chess.goals.is_empty() && chess.counts.is_empty());
    assert!(aims("antichess").giveaway && aims("misere").selfmate && !chess.selfmate);
    assert_eq!(aims("construction").vital[..2], [Kind::parse("K").unwrap().into(); 2]);
    assert_eq!(aims("extinction").vital[0].len(), 6);
    let goals = aims("king-of-the-hill").goals;
    assert_eq!(goals.iter().map(|goal| goal.squares.len()).collect::<Vec<_>>(), [4, 4]);
    let counts = aims("three-check").counts;
    let counts: Vec<_> =
        counts.iter().map(|it| (it.start, it.end, it.winner == it.owner)).collect();
    assert_eq!(counts, [(3, 0, true); 2]);
}

#[test]
fn it_heads_for_a_goal_that_a_closure_hides_beyond_its_horizon() {
    let rules = script(r#"game.win("far corner", |pos| pos.any(own("K") & "h5"));"#);
    let (action, _) = best(&rules, "k7/p7/8/8/8/8/P7/2K5 w - - 0 1", 30);
    assert!(["c1d1", "c1d2"].contains(&&*action), "{action}");
}

#[test]
fn it_sees_that_a_mate_wins_a_round() {
    let found = best(&rules("double-domination"), "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", 500);
    assert_eq!(found, ("a1a8".into(), Score::Wins(1)));
}

#[test]
fn a_seed_decides_the_choice_and_nodes_limit_it() {
    let chess = rules("chess");
    let (engine, start) = (Engine::new(&chess).unwrap(), Node::start(&chess, 0).unwrap());
    let choose = |seed| engine.choose(&start, &Request { seed, ..request(500) }).unwrap();
    assert_eq!((choose(1), choose(1).nodes), (choose(1), 500));
    assert!((2..12).any(|seed| choose(seed).line != choose(1).line));
}

#[test]
fn a_round_that_starts_again_is_played_differently() {
    let rules = rules("double-domination");
    let engine = Engine::new(&rules).unwrap();
    let opening = |game: &mut Game| -> Vec<String> {
        let step = |_| {
            let action = engine.choose(game.now(), &request(300)).unwrap().action;
            let id = game.now().id(action);
            game.play(action).unwrap();
            id
        };
        (0..12).map(step).collect()
    };
    let mut first = Game::new(Node::start(&rules, 0).unwrap());
    let mut again = first.clone();
    for id in ["g1f3", "g8f6", "f3g1", "f6g8"].repeat(2) {
        again.play(again.now().find(id).unwrap()).unwrap();
    }
    assert_eq!(again.now().position().repetitions().0, 1, "the drawn round has started again");
    assert_ne!(opening(&mut first), opening(&mut again));
}

#[test]
fn a_rule_that_fails_deep_in_the_search_comes_with_the_way_there() {
    let rules = script(r#"game.on("after", "bang", capturing("Q"), |pos| { throw "bang"; });"#);
    let node = fen::read(&rules, "q3k3/8/8/8/8/8/6PP/6BK b - - 0 1").unwrap();
    let fault = Engine::new(&rules).unwrap().choose(&node, &request(2000)).unwrap_err();
    let note =
        "the engine was trying a8g2 h1g2, the last of them in 4k3/8/8/8/8/8/6qP/6BK w - - 0 2";
    assert_eq!(fault.notes().last().unwrap(), note);
}

#[test]
fn it_can_be_stopped_and_limited_by_time() {
    let chess = rules("chess");
    let (engine, start) = (Engine::new(&chess).unwrap(), Node::start(&chess, 0).unwrap());
    let stop = AtomicBool::new(true);
    let stopped =
        engine.choose(&start, &Request { stop: Some(&stop), ..request(u64::MAX) }).unwrap();
    assert!(stopped.nodes == 0 && start.actions().contains(&stopped.action));
    let timed = Request::new(Player::Time(Duration::from_millis(5)), 0);
    assert!(engine.choose(&start, &timed).unwrap().nodes > 0);
}

#[test]
fn in_real_time_it_plays_for_the_side_it_is_given() {
    let kungfu = rules("chess+kungfu");
    let node = fen::read(&kungfu, "4k3/8/8/3q4/8/8/8/3QK3 w - - 0 1").unwrap();
    let engine = Engine::new(&kungfu).unwrap();
    let id = |side| {
        let choice = engine.choose(&node, &Request { side: Some(side), ..request(2000) });
        node.id(choice.unwrap().action)
    };
    assert_eq!([Side::White, Side::Black].map(id), ["d1d5", "d5d1"]);
}

#[test]
fn what_is_hidden_has_no_bearing_on_the_choice() {
    let fog = rules("chess+fog");
    let engine = Engine::new(&fog).unwrap();
    for seed in 0..4 {
        let choose = |hidden: &str| {
            let node = fen::read(&fog, &format!("{hidden}/8/8/8/PPPPPPPP/RNBQKBNR w KQ")).unwrap();
            let choice = engine.choose(&node, &Request::new(Player::Nodes(3000), seed)).unwrap();
            (node.id(choice.action), choice.score, choice.nodes)
        };
        assert_eq!(choose("rnbqkbnr/pppppppp/8"), choose("8/qq6/7k"), "with seed {seed}");
    }
}

#[test]
fn in_the_fog_it_takes_a_king_that_it_sees() {
    let (action, score) = best(&rules("chess+fog"), "7k/8/8/8/8/8/1B6/K7 w", 300);
    assert_eq!((action.as_str(), score), ("b2h8", Score::Wins(1)));
}

#[test]
fn among_four_it_wins_for_its_team() {
    let position = "3yK4/8/8/14/14/14/13gK/bK2rR10/14/14/14/8/8/4rK3 r";
    let (action, score) = best(&rules("four-player"), position, 300);
    assert_eq!((action.as_str(), score), ("d7a7", Score::Wins(1)));
}

fn game(rules: &Arc<Rules>, position: &str, ids: &str) -> Node {
    let play = |node: Node, id| node.play(node.find(id).expect(id)).unwrap();
    ids.split_whitespace().fold(fen::read(rules, position).unwrap(), play)
}

#[test]
fn a_repetition_is_worth_what_the_rules_say() {
    // White is lost but for a perpetual check.
    let position = "6k1/6p1/8/7Q/8/8/qr6/r5NK w - - 0 1";
    let score = |rules: &Arc<Rules>| best(rules, position, 6000).1;
    assert!(matches!(score(&rules("chess")), Score::Lead(-10..=10)));
    let barred = script(
        r#"import "lib/draws" as draws;
        game.remove("repetition");
        draws::perpetual_check_loses(game, 3);"#,
    );
    assert!(matches!(score(&barred), Score::Lead(..-300) | Score::Loses(_)));
}

#[test]
fn a_second_occurrence_is_no_draw_where_the_rules_have_none() {
    let rules = script(r#"game.remove("repetition");"#);
    let node = game(&rules, "7k/8/8/8/8/8/8/KQ6 w - - 0 1", "b1b2 h8h7 b2b3 h7h8");
    let (engine, again) = (Engine::new(&rules).unwrap(), node.find("b3b2"));
    let choice = engine.assess(&node, Side::White, again, &request(500)).unwrap();
    assert!(matches!(choice.score, Some(Score::Lead(500..))), "{:?}", choice.score);
}

#[test]
fn a_lead_fades_during_quiet_moves_but_what_a_network_learns_from_does_not() {
    let rules = rules("chess");
    let engine = Engine::new(&rules).unwrap();
    let [fresh, stale] = [0, 80].map(|quiet| {
        let node = fen::read(&rules, &format!("8/8/4k3/8/8/2K5/R7/8 w - - {quiet} 90")).unwrap();
        let limits = Limits { depth: Some(1), ..Limits::default() };
        let choice = engine.assess(&node, Side::White, None, &Request { limits, ..request(500) });
        let Some(Score::Lead(lead)) = choice.unwrap().score else { panic!("no mate is near") };
        (lead, engine.points(node.position(), lead))
    });
    assert!(stale.0 < fresh.0 * 5 / 6, "{stale:?} {fresh:?}");
    assert!((stale.1 / fresh.1 - 1.0).abs() < 0.01, "{stale:?} {fresh:?}");
}

#[test]
fn short_cuts_are_taken_only_where_the_rules_allow() {
    let allowed = |name| {
        let Shortcuts { margins, null_move, exchanges, .. } =
            *Engine::new(&rules(name)).unwrap().shortcuts;
        [margins, null_move, exchanges]
    };
    assert_eq!(["chess", "crazyhouse", "xiangqi"].map(allowed), [[true; 3]; 3]);
    assert_eq!(["atomic", "chess+progressive", "ultima"].map(allowed), [[true, true, false]; 3]);
    assert_eq!(["antichess", "checkers", "flipello"].map(allowed), [[false; 3]; 3]);
}

#[test]
fn it_reports_each_depth_with_the_best_lines_in_order() {
    let chess = rules("chess");
    let node = fen::read(&chess, "4k3/8/8/5r2/8/3B4/P7/1n2K3 w - - 0 1").unwrap();
    let heard = Mutex::new(Vec::new());
    let report = |lines: &[Choice]| {
        heard
            .lock()
            .unwrap()
            .push(lines.iter().map(|it| (it.depth, node.id(it.action))).collect::<Vec<_>>())
    };
    let limits = Limits { depth: Some(3), time: None };
    let request = Request { lines: 2, limits, report: Some(&report), ..request(u64::MAX) };
    Engine::new(&chess).unwrap().choose(&node, &request).unwrap();
    let due = [1, 2, 3].map(|depth| vec![(depth, "d3f5".to_owned()), (depth, "d3b1".to_owned())]);
    assert_eq!(heard.into_inner().unwrap(), due);
}

#[test]
fn threads_share_the_work_and_a_kept_table_saves_some() {
    let chess = rules("chess");
    let engine = Engine::new(&chess).unwrap();
    let node = fen::read(&chess, "r5k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - - 0 1").unwrap();
    let choice = engine.choose(&node, &Request { threads: 3, ..request(60_000) }).unwrap();
    assert_eq!((node.id(choice.action), choice.score), ("e2e8".into(), Some(Score::Wins(3))));

    let (start, limits) = (Node::start(&chess, 0).unwrap(), Limits { depth: Some(6), time: None });
    let memory = Memory::default();
    let nodes = || {
        engine
            .choose(&start, &Request { memory: Some(&memory), limits, ..request(u64::MAX) })
            .unwrap()
            .nodes
    };
    let (first, second) = (nodes(), nodes());
    assert!(second < first / 2, "{first} and then {second}");
}

/// Some positions of a random game of each built-in variant.
fn random_games(plies: usize, mut visit: impl FnMut(&str, &[Node])) {
    for about in catalog::list(catalog::Kind::Variant) {
        let (rules, mut dice) = (rules(&about.name), Dice::new(1, 0));
        let next = |node: &Node| Some(node.play(dice.pick(node.actions())?).unwrap());
        let nodes = std::iter::successors(Some(Node::start(&rules, 0).unwrap()), next);
        visit(&about.name, &nodes.take(plies).collect::<Vec<_>>());
    }
}

/// A side's lead, worked out from all the inputs that training sees.
fn lead_afresh(network: &Network, node: &Node, side: Side) -> i32 {
    let (position, mut inputs) = (node.position(), Vec::<Input>::new());
    network.inputs.each(position, &network.inputs.cells(position.board()), |it| inputs.push(it));
    let rows = |side: usize| inputs.iter().map(move |&it| usize::from(it) * network.sides + side);
    let mut total = 0;
    for other in 0..network.sides {
        let output = network.output.units[network.head(position.flow().side, side) + other].0;
        for (unit, &weight) in output.iter().enumerate() {
            let sum: i16 = rows(other).map(|row| network.hidden.units[row].0[unit]).sum();
            total += i32::from(sum.clamp(0, UNIT_ONE)).pow(2) * i32::from(weight);
        }
    }
    let points: i32 = rows(side.index()).map(|row| i32::from(network.hidden.points[row])).sum();
    let (pairs, mut sums) = (&network.inputs.pairs, [0; 2]);
    let members: Vec<_> = pairs.members(&inputs).collect();
    for (index, one) in members.iter().enumerate() {
        for weights in members[..index].iter().map(|&other| network.pairs[one.with(other)]) {
            sums = [0, 1].map(|it| sums[it] + weights.both()[it]);
        }
    }
    let sign = if position.board().team(Side::White).contains(side) { 1 } else { -1 };
    sign * pairs.points(sums, members.len())
        + points
        + total / (i32::from(UNIT_ONE).pow(2) * i32::from(OUTPUT_ONE) / POINTS_PER_LOGIT)
}

fn random_network(evaluator: &Evaluator) -> Network {
    let (mut network, mut dice) = (Network::guessed(evaluator).unwrap(), Dice::new(3, 0));
    for row in network.hidden.units.iter_mut().chain(&mut network.output.units) {
        let word = dice.word();
        (0..UNITS).for_each(|unit| row.0[unit] = (word.rotate_left(unit as u32) % 41) as i16 - 18);
    }
    let pairs = &network.inputs.pairs;
    for index in 0..pairs.len() {
        let word =
            crate::kernel::mix(index.min(pairs.index(pairs.reversed(pairs.pair(index)))) as u64);
        network.pairs[index] = PairWeights::new([word, word >> 32].map(|it| (it % 41) as i32 - 20));
    }
    network
}

#[test]
fn in_every_game_the_accumulator_agrees_with_counting_afresh() {
    random_games(60, |name, nodes| {
        let network = random_network(&Evaluator::new(nodes[0].rules(), true).unwrap()).into();
        let mut accumulator = Accumulator::new(&network);
        for node in nodes.iter().step_by(3).chain(nodes.iter().rev().step_by(17)) {
            let side = node.position().flow().side;
            let lead = accumulator.lead(node.position(), side);
            assert_eq!(lead, lead_afresh(&network, node, side), "in {name}");
        }
    });
}

#[test]
fn where_every_move_captures_the_network_sees_which_pieces_hang() {
    let hanging = |name: &str, position: &str| {
        let node = game(&rules(name), position, "");
        let inputs = Network::guessed(&Evaluator::new(node.rules(), true).unwrap()).unwrap().inputs;
        let (cells, mut found) = (inputs.cells(node.position().board()), Vec::new());
        inputs.each(node.position(), &cells, |input| {
            let block = inputs.blocks.iter().find(|it| it.inputs.contains(&input.into()));
            let block = block.filter(|it| it.name == "hanging");
            found.extend(block.map(|it| (it.owner, usize::from(input) - it.inputs.start)));
        });
        found
    };
    // The stone on b1 is attacked too, but a1 defends it.
    assert_eq!(hanging("clobber", "4p/5/5/5/5/PPp2 w - - 0 1"), [(Some(Side::Black), 2)]);
    assert_eq!(hanging("chess", "4k3/8/8/8/8/8/n7/R3K3 w - - 0 1"), []);
}

#[test]
fn in_every_game_a_list_of_captures_has_them_all() {
    random_games(80, |name, nodes| {
        let (engine, mut lazy) = (Engine::new(nodes[0].rules()).unwrap(), nodes[0].clone());
        let gains = |node: &Node| {
            let all = node.groups().iter().flat_map(|group| group.actions());
            let gains = all.filter(|it| it.is_capture() || it.from().and(it.becomes()).is_some());
            let mut gains: Vec<_> =
                gains.map(|it| (it.from(), it.to(), it.becomes().map(Kind::index))).collect();
            gains.sort();
            gains
        };
        for node in
            nodes.iter().filter(|_| engine.shortcuts.captures_alone && engine.shortcuts.margins)
        {
            let Some(&action) = node.actions().last() else { continue };
            let next = node.play(action).unwrap();
            if matches!(next.turn(), Some(Turn::Side(_))) {
                node.play_lazily(action, &mut lazy).unwrap();
                lazy.list_captures().unwrap();
                assert_eq!(gains(&lazy), gains(&next), "in {name}");
            }
        }
    });
}

#[test]
fn a_stored_network_comes_back_whole_and_carries_over_to_edited_rules() {
    let chess = Evaluator::new(&rules("chess"), true).unwrap();
    let (network, start) = (random_network(&chess), Node::start(&chess.rules, 0).unwrap());
    let text = serde_json::to_string(&Learnt::new(1, &network, &chess)).unwrap();
    let learnt: Learnt = serde_json::from_str(&text).unwrap();
    let lead = |rules: &Arc<Rules>, position: &str| {
        let network = learnt.network(&Evaluator::new(rules, true).unwrap()).unwrap();
        Accumulator::new(&network.into())
            .lead(fen::read(rules, position).unwrap().position(), Side::White)
    };
    let usual = fen::write(start.position()).unwrap();
    assert_eq!(lead(&chess.rules, &usual), lead_afresh(&network, &start, Side::White));

    let position = "4k3/8/8/8/8/8/P7/4K1N1 w - - 0 1";
    let with_a_new_piece = script(r#"game.piece("A", "archbishop", "BN");"#);
    assert_eq!(lead(&with_a_new_piece, position), lead(&chess.rules, position));
    let with_a_stronger_knight = script(r#"game.piece("N", "knight", "NK");"#);
    assert!(lead(&with_a_stronger_knight, position) > lead(&chess.rules, position) + 200);

    // On a wider board, a pawn that attacks a knight is worth what it was.
    let attack = |network: &Network| {
        let pairs = &network.inputs.pairs;
        let group = |name: &str, side| {
            pairs.groups.iter().position(|it| *it == (name.into(), Some(side))).unwrap()
        };
        let groups = [group("piece P", Side::White), group("piece N", Side::Black)];
        network.pairs[pairs.index(Pair { groups, step: pairs.step([0, 0, 0], [1, 1, 0]) })]
    };
    let wider = learnt.network(&Evaluator::new(&rules("capablanca"), true).unwrap()).unwrap();
    assert!(attack(&wider) == attack(&network) && attack(&wider).both() != [0; 2]);
}

#[test]
fn a_belief_fits_its_view_and_keeps_count_of_what_was_captured() {
    for name in ["chess+fog", "kriegspiel"] {
        let (rules, mut dice) = (rules(name), Dice::new(4, 0));
        let (engine, mut game) =
            (Engine::new(&rules).unwrap(), Game::new(Node::start(&rules, 0).unwrap()));
        let mut belief = None;
        for _ in 0..30 {
            let (node, request) = (game.now(), Request { game: Some(&game), ..request(2000) });
            let sample =
                hidden::Belief::update(&mut belief, &engine, node, Side::White, &request).unwrap();
            let own = |node: &Node| {
                node.position().squares_of(Side::White, Kinds::ALL).collect::<Vec<_>>()
            };
            assert!(
                !sample.is_empty() && sample.iter().all(|it| own(it) == own(node)),
                "in {name}"
            );
            let count = |node: &Node| node.position().count_of(Side::Black, Kinds::ALL);
            assert!(name == "kriegspiel" || sample.iter().all(|it| count(it) == count(node)));
            // White captures whenever it can, but spares the king.
            let is_fair = |it: &&Action| {
                it.victim().is_some_and(|it| {
                    !engine.needs(Side::Black, node.position().occupant(it).kind())
                })
            };
            let capture = node.actions().iter().find(is_fair).copied();
            let quiet: Vec<_> =
                node.actions().iter().copied().filter(|it| !it.is_capture()).collect();
            let Some(action) = capture.or(dice.pick(&quiet)) else { break };
            game.play(action).unwrap();
        }
    }
}

#[test]
fn a_script_is_not_blamed_for_a_position_that_is_only_supposed() {
    let rules = Variant::load(&Spec::from_source(
        "test.rhai",
        r#"game.extend("chess+fog");
        game.on("after", "no queens", |pos| if pos.any(pieces("Q")) { throw "a queen!"; });"#,
    ))
    .unwrap()
    .rules;
    let node = fen::read(&rules, "4k3/8/8/8/8/8/P7/4K3 w - - 0 1").unwrap();
    let choice = Engine::new(&rules).unwrap().choose(&node, &request(2000)).unwrap();
    assert!(node.actions().contains(&choice.action));
}

#[test]
fn in_misere_it_forces_a_mate_of_its_own_king() {
    let found = best(&rules("misere"), "8/8/8/8/5QQ1/5pp1/5RB1/4k2K w - - 0 1", 20_000);
    assert_eq!(found, ("f4c1".into(), Score::Wins(4)));
}

#[test]
fn a_node_that_was_played_lazily_ends_up_the_same() {
    for name in ["chess", "minishogi", "atomic", "chess+monster", "ur", "racing-kings", "xiangqi"] {
        let (rules, mut dice) = (rules(name), Dice::new(2, 0));
        let mut node = Node::start(&rules, 0).unwrap();
        let mut lazy = node.clone();
        for _ in 0..400 {
            let Some(action) = dice.pick(node.actions()) else { break };
            node.play_lazily(action, &mut lazy).unwrap();
            lazy.list_actions(&rules).unwrap();
            node = node.play(action).unwrap();
            assert_eq!(
                (lazy.actions(), lazy.outcome(), lazy.key()),
                (node.actions(), node.outcome(), node.key())
            );
        }
    }
}
