//! The words for named values and for cards.

use rhai::{Dynamic, Engine};

use super::args::{Args, Declared};
use super::define::Define;
use super::uses::described;
use crate::game::Field;
use crate::kernel::{Command, Condition, Context, Edit, Fault, Hook, Number, Result, Schema};
use crate::notation::values::{Names, Variable};
use crate::script::GameHandle;

/// The number that a name has in a variable which is to hold `cards`, or else one value.
fn number_in(field: &Field, name: &str, cards: bool) -> Result<i32> {
    let fault = |cause: &str| Fault::new(format!("`{}` {cause}", field.name));
    match Names::of(field) {
        Some(names) if names.are_cards() == cards => names.number(name),
        _ if cards => Err(fault("holds no cards").with_help("declare it with `game.cards`")),
        Some(_) => Err(fault("holds cards, and not one value")
            .with_help("ask with `has_card`, and `set` it to a list")),
        None => Err(fault(&format!("is a number, so it cannot be \"{name}\""))
            .with_help("to name its values, give it the setting `values`")),
    }
}

/// Reports a wrong name as the script loads, if the variable has been declared by then. The name is
/// looked up again in play, as a later script may declare the variable anew.
fn check_early(variable: &str, name: &str, cards: bool) -> Result<()> {
    let field =
        GameHandle.read(|game| Ok(game.fields.iter().find(|it| it.name == variable).cloned()));
    field.ok().flatten().map_or(Ok(()), |field| number_in(&field, name, cards).map(drop))
}

/// A number for a variable to be set to or compared with. Text is the name of one of its values.
pub fn value_for(variable: &str, value: Dynamic, a: &mut Args<'_, '_>) -> Result<Number> {
    if !value.is_string() {
        return a.convert(value);
    }
    let (variable, name) = (variable.to_owned(), value.to_string());
    check_early(&variable, &name, false)?;
    Ok(Number::Script(Hook::question(described(format!("`{name}`")), move |context| {
        let variable = Variable::named(context.position.schema(), &variable)?;
        number_in(variable.field, &name, false).map(i64::from)
    })))
}

/// The name of the variable that a value stands for, if it is just `variable(name)`.
pub fn variable_in(value: &Dynamic) -> Option<String> {
    match value.read_lock::<Declared<Number>>()?.get() {
        Number::Variable(name) => Some(name.text.to_string()),
        _ => None,
    }
}

/// The name of a variable's value, or the list of its cards. A plain number gives nothing.
pub fn read(context: &Context<'_>, variable: &str) -> Option<Dynamic> {
    let variable = Variable::named(context.position.schema(), variable).ok()?;
    let mut texts = variable.texts(context.position, context.side).into_iter().map(Dynamic::from);
    if variable.names()?.are_cards() {
        Some(Dynamic::from_array(texts.collect()))
    } else {
        texts.next()
    }
}

fn pile<'a>(schema: &'a Schema, name: &str) -> Result<Variable<'a>> {
    Some(Variable::named(schema, name)?).filter(|it| it.has_cards()).ok_or_else(|| {
        Fault::new(format!("`{name}` holds no cards")).with_help("declare it with `game.cards`")
    })
}

pub fn set_cards(name: String, cards: Vec<String>) -> Result<Edit> {
    cards.iter().try_for_each(|card| check_early(&name, card, true))?;
    let words = format!("make the cards in `{name}` these: {}", cards.join(", "));
    Ok(Edit::Script(Command::new(described(words), move |position, side| {
        let rules = position.rules().clone();
        let pile = pile(rules.schema(), &name)?;
        let numbers = cards.iter().map(|card| number_in(pile.field, card, true));
        pile.set_numbers(position, side, &numbers.collect::<Result<Vec<_>>>()?)
    })))
}

fn has_card(a: &mut Args<'_, '_>) -> Result<Condition> {
    let (name, card): (String, String) = (a.take()?, a.take()?);
    check_early(&name, &card, true)?;
    let words = format!("the card `{card}` is in `{name}`");
    Ok(Condition::Script(Hook::question(described(words), move |context| {
        let pile = Variable::named(context.position.schema(), &name)?;
        let number = number_in(pile.field, &card, true)?;
        Ok(pile.slot.places().any(|place| context.position.value(place, context.side) == number))
    })))
}

fn deal(a: &mut Args<'_, '_>) -> Result<Edit> {
    let (from, to): (String, String) = (a.take()?, a.take()?);
    let card: Option<String> = (a.left() > 0).then(|| a.take()).transpose()?;
    card.iter().try_for_each(|it| check_early(&from, it, true).and(check_early(&to, it, true)))?;
    let which = card.as_ref().map_or("first card".into(), |card| format!("card `{card}`"));
    let words = format!("move the {which} from `{from}` to `{to}`");
    Ok(Edit::Script(Command::new(described(words), move |position, side| {
        let rules = position.rules().clone();
        let (source, target) = (pile(rules.schema(), &from)?, pile(rules.schema(), &to)?);
        let mut left = source.texts(position, side);
        let index = match &card {
            None if left.is_empty() => return Ok(()),
            None => Some(0),
            Some(card) => left.iter().position(|it| it == card),
        };
        let missing = || Fault::new(format!("the {which} is not in `{from}`"));
        let dealt = left.remove(index.ok_or_else(missing)?);
        source.set_texts(position, side, &left)?;
        let mut cards = target.texts(position, side);
        cards.push(dealt);
        target.set_texts(position, side, &cards)
    })))
}

pub fn register(engine: &mut Engine) {
    engine.define(
        "has_card(cards: string, card: string) -> Condition",
        "This card is in the hand or row of this name: the side's own, if each has one.",
        r#"game.cards("powers", #{ names: ["leap", "shield"], per_side: true, label: "powers" });
game.on("ready", "powers", set("powers", ["leap"]));
game.action("leap", #{ piece: "K", gait: "N", when: has_card("powers", "leap") });"#,
        |a| a.build(has_card),
    );
    engine.define(
        "deal(from: string, to: string) -> Edit
         deal(from: string, to: string, card: string) -> Edit
         Position.deal(from: string, to: string)
         Position.deal(from: string, to: string, card: string)",
        "Moves a card from one hand or row to the end of another: the one named, which has to be there, or else the \
         first, if there is any.",
        r#"let names = ["sun", "moon", "star"];
game.cards("deck", #{ names: names, row: true, secret: true, label: "deck" });
game.cards("hand", #{ names: names, per_side: true, secret: true, label: "hand" });
game.on("setup", "shuffle", |pos| pos.set("deck", pos.shuffled(names)));
game.on("turn start", "draw a card", deal("deck", "hand"));"#,
        |a| a.build(deal),
    );
}
