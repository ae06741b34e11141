mod explaining;

use proptest::prelude::*;

use super::*;
use crate::board::Direction::{self, Down, Left, Right, Up};
use crate::rules;
use crate::testing::{any_board, seeded, text};

fn weights(toml: &str) -> Weights {
    Weights::from_toml(toml).unwrap()
}

fn classic(drawn: &str, toml: &str) -> Decision {
    Brain::classic(&weights(toml)).decide(&text(drawn).board, 0, &mut Effort::none().explained())
}

fn points(decision: &Decision, priority: &str) -> [Verdict; 4] {
    decision.opinions.iter().find(|it| it.priority == priority).unwrap().verdicts
}

#[test]
fn food_that_health_does_not_last_to_is_given_up_for_the_tail() {
    let board = |health| {
        format!(
            "A: health {health}
             . . . . . .
             v . . . . .
             > > A . . *"
        )
    };
    assert_eq!(classic(&board(3), "").direction, Right, "health may reach 0 on the food");
    let starving = classic(&board(2), "");
    assert_eq!(points(&starving, "food"), [Verdict::Points(0.0); 4]);
    assert_eq!(starving.direction, Up);
}

#[test]
fn an_equal_snake_is_not_met_head_on_even_for_food() {
    let board = "
        . . . . . . .
        > > A * B < <
        . . . . . . .";
    assert_ne!(classic(board, "").direction, Right);
    // On so small a board `tunnel` objects as well, so it is taken out to leave the one remedy.
    assert_ne!(classic(board, "off = ['tunnel']").direction, Right);
    assert_eq!(classic(board, "off = ['tunnel', 'equal']").direction, Right);
}

#[test]
fn a_hazard_that_would_starve_it_is_gone_around() {
    let board = |health| {
        format!(
            "A: health {health}
             . . . . . .
             > > A ~ ~ *"
        )
    };
    assert_eq!(classic(&board(31), "").direction, Right);
    assert_eq!(classic(&board(30), "").direction, Up);
}

#[test]
fn it_does_not_eat_where_the_resting_tail_would_shut_it_in() {
    let board = "
        v . . .
        > v . .
        * A . .";
    assert_eq!(classic(board, "").direction, Right);
    assert_eq!(classic(board, "padding = false").direction, Left);
}

#[test]
fn food_is_left_where_a_rival_can_close_the_way_behind_it() {
    let board = "
        . . . . . . .
        . . . . . . .
        . . . . . . .
        . . . . . . .
        . B < < < . .
        . . v < < < .
        * . A . . . .";
    assert_eq!(classic(board, "").direction, Right);
    assert_eq!(classic(board, "elbow_room = 0").direction, Left);
}

#[test]
fn a_rival_with_one_way_out_is_certain_to_take_it() {
    let cornered = classic("> > A . B\n. . . > ^", "");
    assert_eq!(points(&cornered, "equal")[Right.index()], Verdict::Points(-6.0));
    let free = classic("B: length 4\n> > A . B <\n. . . . . ^", "");
    assert_eq!(points(&free, "scary")[Right.index()], Verdict::Points(-6.0));
    let shorter = classic("A: length 4\n> > A . B\n. . . > ^", "");
    assert_eq!(points(&shorter, "yummy")[Right.index()], Verdict::Points(5.0));
}

#[test]
fn with_no_move_that_survives_it_takes_the_one_that_a_death_could_free() {
    let board = "
        B: health 1
        A B .
        ^ ^ .
        ^ ^ .";
    assert_eq!(classic(board, "").direction, Right);
}

#[test]
fn in_a_dead_end_it_fills_its_space_to_be_beside_the_first_cell_that_opens() {
    let mut board = text(
        "A: length 8
         . . v <
         . . v ^
         . . A ^",
    )
    .board;
    let brain = Brain::classic(&Weights::default());
    for _ in 0..30 {
        let direction = brain.decide(&board, 0, &mut Effort::none()).direction;
        rules::play_turn(&mut board, &[direction]);
    }
    assert!(board.snakes[0].is_alive());
}

struct Favours(Direction, f32);

impl Priority for Favours {
    fn name(&self) -> &'static str {
        "favours"
    }

    fn judge(&self, _: &Situation, opinion: &mut Opinion) {
        opinion.add(self.0, self.1);
    }
}

fn strongest(drawn: &str, favoured: Direction, points: f32) -> Decision {
    let brain = Brain::strongest(&Weights::default()).with(Favours(favoured, points));
    brain.decide(&text(drawn).board, 0, &mut Effort::nodes(5000))
}

#[test]
fn a_users_points_change_an_estimated_move_of_the_strongest_snake() {
    let open = "
        . . . . . . .
        . . . . . . .
        > > A . * . .
        . . . . . . .
        . . . . . . .
        . . . . . . .
        . . . . B < <";
    for direction in [Up, Down, Right] {
        assert_eq!(strongest(open, direction, 20.0).direction, direction);
    }
}

#[test]
fn no_points_overrule_a_proof() {
    let winning = ". . . . . . .\n. . . . . . .\n> > > > A . .\n. > > B . . .";
    let decision = strongest(winning, Up, 1e9);
    assert!(matches!(decision.verdict(decision.direction), Verdict::ProvenWin { .. }));
    let losing =
        "B: length 5\n. . . . . . .\n. . . . . . .\n> > A . B < <\n. . . . . . .\n. . . . . . .";
    assert_ne!(strongest(losing, Right, 1e9).direction, Right);
    assert_ne!(strongest(losing, Left, 1e9).direction, Left);
}

#[test]
fn of_two_proven_losses_the_less_punished_wins_and_then_the_later() {
    let loss = |turns, punished| Verdict::ProvenLoss { turns, punished };
    let rising = [
        Verdict::RuledOut,
        loss(9, 1.0),
        loss(1, 0.5),
        loss(2, 0.5),
        Verdict::Points(-1e9),
        Verdict::Points(1e9),
    ];
    assert!(rising.is_sorted_by(|a, b| a < b) && rising[5] < Verdict::ProvenWin { turns: 99 });
}

#[test]
fn a_weights_file_overrides_what_it_names_and_refuses_what_it_does_not_know() {
    let changed = weights("\u{feff}food = 9\r\n[lookahead.duel]\r\nroom = 1\r\n");
    assert_eq!((changed.food, changed.lookahead.duel.room, changed.tunnel), (9.0, 1.0, -5.0));
    assert_eq!(weights(&changed.to_toml()), changed);
    for (toml, message) in [
        ("[scary]\nmaybe = 1", "unknown key scary.maybe"),
        ("off = ['scarry']", "off: no priority is named \"scarry\""),
        ("food = nan", "food: must be from -10000 to 10000"),
        ("food = 'lots'", "food: must be a number"),
        ("\nfood", "line 2: "),
        ("lookahead.horizon = 1.5", "lookahead.horizon: must be a whole number"),
        ("lookahead.contempt = 0.5", "lookahead.contempt: must be from -0.45 to 0.45"),
        ("style.centre = 2", "style.centre: must be from -1 to 1"),
    ] {
        let error = Weights::from_toml(toml).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn a_file_of_an_earlier_release_is_brought_up_to_date_and_that_is_said() {
    let read = |toml: &str| Weights::default().read(toml, &|_| Err(String::new())).unwrap();
    let (pinned, said) = read(
        "style.aggression = 1.25\n[lookahead]\ndraw = -900.0\nslip = 0.4\nsharpness = 1.2000000476837158\nboldness = 3",
    );
    assert_eq!(pinned, weights("style.aggression = 1\nlookahead.boldness = 3"));
    assert_eq!(
        said.unwrap(),
        "[lookahead] has changed: dropped the retired keys slip; \
         dropped the old defaults of draw, sharpness; aggression = 1.25 is held to 1"
    );
    assert_eq!(read("lookahead.draw = -400").0, weights("lookahead.contempt = 0.23"));
    assert_eq!(read("lookahead.draw = -9000").0, weights("lookahead.contempt = 0.45"));
    assert_eq!(read("lookahead.horizon = 50").0.lookahead.horizon, 32);
    let (todays, said) = read("lookahead.sharpness = 1.2");
    assert_eq!((todays.lookahead.sharpness, said), (1.2, None));
}

#[test]
fn a_file_of_changes_has_only_those() {
    let changed = weights("food = 6\nlookahead.duel.room = 1");
    let file = changed.changes_from(&Weights::default());
    assert_eq!(file, "food = 6.0\n\n[lookahead.duel]\nroom = 1.0\n");
    assert_eq!(Weights::default().changes_from(&Weights::default()), "");
}

#[test]
fn a_network_is_refused_by_the_key_that_is_wrong() {
    let row = |first| format!("[{first}{}]", ", 0".repeat(31));
    let error = |name, bias, rows| {
        let (zeros, input) = (row("0"), vec![row("0"); rows].join(", "));
        let toml =
            format!("[networks.{name}]\nbias = {}\noutput = {zeros}\ninput = [{input}]", row(bias));
        Weights::from_toml(&toml).err().map(|error| error.to_string()).unwrap_or_default()
    };
    assert_eq!(error("duel", "0", 40), "");
    assert!(error("dual", "0", 40).starts_with("networks.dual: no network has that name"));
    assert!(error("duel", "nan", 40).starts_with("networks.duel.bias: every number"));
    let refusal = |keys: &str| {
        Weights::from_toml(&format!("[networks.duel]\n{keys}")).unwrap_err().to_string()
    };
    assert!(refusal("packed = 'AAAA'").starts_with("networks.duel: `packed` is cut short"));
    assert!(refusal("").starts_with("networks.duel: needs either `packed`"));
    assert_eq!(error("duel", "0", 39), "networks.duel.input: has 39 rows, and needs 40");
}

#[test]
fn a_weight_that_hardly_moves_the_strongest_snake_gets_advice() {
    let advice = |toml| weights(toml).advice().unwrap_or_default();
    assert_eq!(
        advice("yummy.certain = 50"),
        "yummy hardly moves the `kingsnake` preset, which looks ahead; try style.aggression"
    );
    assert_eq!([advice("style.appetite = 1"), advice("food = 6\ninstinct = 1")], ["", ""]);
}

#[test]
fn each_style_moves_the_snake_its_own_way_and_none_takes_a_certain_death() {
    // Our mean distance from the rival and from the middle, and our growth, over short games.
    let habits = |style: &str| {
        let brains = [style, ""].map(|toml| Brain::strongest(&weights(toml)));
        let (mut to_rival, mut to_middle, mut length) = (0, 0, 0);
        for seed in 0..6 {
            let mut game = rules::Simulation::on_ladder(rules::Ladder::Duels, seed);
            let effort = &mut Effort::nodes(200);
            for _ in 0..60 {
                if !game.is_over() {
                    game.play_turn(|board, seat| {
                        brains[seat].decide(board, seat, effort).direction
                    });
                }
                let (grid, snakes) = (game.board().grid(), game.board().snakes());
                to_rival += grid.distance(snakes[0].head(), snakes[1].head());
                to_middle += grid.distance(snakes[0].head(), grid.cell(5, 5).unwrap());
            }
            length += game.board().snakes()[0].length();
        }
        (to_rival, to_middle, length)
    };
    let both_ways = |style| [1, -1].map(|amount| habits(&format!("style.{style} = {amount}")));
    let [aggression, centre, appetite] = ["aggression", "centre", "appetite"].map(both_ways);
    assert!(aggression[0].0 < aggression[1].0, "{aggression:?}");
    assert!(centre[0].1 < centre[1].1, "{centre:?}");
    assert!(appetite[0].2 > appetite[1].2, "{appetite:?}");

    let bait = text(". . . B < <\n. . . . . .\nv < < < . .\nv . . . . .\n> > v . . .\n* * A . . .");
    let greedy = Brain::strongest(&weights("style.appetite = 1"));
    assert_eq!(greedy.decide(&bait.board, 0, &mut Effort::nodes(2000)).direction, Right);
}

#[test]
fn a_priority_can_tell_the_rivals_by_name() {
    let snake = |name, x| {
        format!(
            r#"{{"id": "{name}", "name": "{name}", "health": 9, "body": [{{"x": {x}, "y": 0}}]}}"#
        )
    };
    let (us, them) = (snake("us", 0), snake("Otter", 4));
    let json = format!(
        r#"{{"board": {{"width": 5, "height": 5, "snakes": [{us}, {them}]}}, "you": {us}}}"#
    );
    let request = crate::wire::Request::read(json.as_bytes(), crate::wire::Seating::Named).unwrap();
    assert_eq!(Vec::from_iter(request.board().rivals(0).map(|it| it.name())), [Some("Otter")]);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_preset_dies_at_once_where_it_need_not(board in any_board()) {
        let survives = |direction| {
            board.grid.step(board.snakes[0].head(), direction).is_some_and(|cell| {
                let blocked = board.snakes.iter().any(|snake| rules::held_next_turn(snake).contains(cell));
                !blocked && rules::health_after(&board, board.snakes[0].health(), cell) > 0
            })
        };
        for (name, build) in PRESETS {
            let decision = build(&Weights::default()).decide(&board, 0, &mut Effort::nodes(300).explained());
            prop_assert_eq!(survives(decision.direction), Direction::ALL.into_iter().any(survives), "{}", name);
        }
    }
}
