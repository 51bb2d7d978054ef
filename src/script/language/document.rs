//! Registers each function of the script API together with its documentation.

use std::cell::RefCell;

use rhai::{Engine, FuncRegistration, RhaiNativeFunc, Variant};

/// A section of the API reference.
pub struct Topic {
    pub title: &'static str,
    pub about: &'static str,
    /// The name and description of each type.
    pub kinds: Vec<(&'static str, &'static str)>,
    pub entries: Vec<Entry>,
}

/// A function, method, property or operator, with all its forms.
pub struct Entry {
    pub signatures: Vec<Signature>,
    pub about: &'static str,
    pub example: &'static str,
}

/// One way to call something, such as `Game.win(name: string, when: Condition) -> Rule`.
#[derive(Clone, Copy)]
pub struct Signature {
    pub text: &'static str,
    pub shape: Shape,
    /// The type before the dot or the bracket.
    pub receiver: Option<&'static str>,
    pub name: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Function,
    Method,
    Property,
    Index,
    Operator,
}

impl Signature {
    fn parse(text: &'static str) -> Self {
        let text = text.trim();
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        let word =
            |text: &'static str| text.split_at(text.find(|c| !is_word(c)).unwrap_or(text.len()));
        let (first, rest) = word(text);
        let (shape, receiver, name) = match rest.chars().next() {
            Some('(') => (Shape::Function, None, first),
            Some('[') => (Shape::Index, Some(first), "[]"),
            Some('.') => match word(&rest[1..]) {
                (name, rest) if rest.starts_with('(') => (Shape::Method, Some(first), name),
                (name, _) => (Shape::Property, Some(first), name),
            },
            _ if first.is_empty() => (Shape::Operator, None, &rest[..1]),
            _ => (Shape::Operator, None, rest.split_whitespace().next().unwrap_or(first)),
        };
        Self { text, shape, receiver, name }
    }

    /// As a script would write it, such as `game.win(name: string, when: Condition)`.
    pub fn usage(&self) -> String {
        let call = self.text.rsplit_once(" -> ").map_or(self.text, |(call, _)| call);
        match self.receiver {
            Some("Position") => call.replacen("Position", "pos", 1),
            Some(receiver) => call.replacen(receiver, &receiver.to_lowercase(), 1),
            None => call.into(),
        }
    }

    fn registration(&self) -> FuncRegistration {
        match self.shape {
            Shape::Property => FuncRegistration::new_getter(self.name),
            Shape::Index => FuncRegistration::new_index_getter(),
            Shape::Operator if self.name == "in" => FuncRegistration::new(rhai::OP_CONTAINS),
            _ => FuncRegistration::new(self.name),
        }
    }
}

thread_local! {
    /// Set only while [`recorded`] runs, so that loading a game does not pay for docs.
    static RECORDED: RefCell<Option<Vec<Topic>>> = const { RefCell::new(None) };
}

/// The documentation of what `register` adds to an engine.
pub(super) fn recorded(register: fn(&mut Engine)) -> Vec<Topic> {
    RECORDED.set(Some(Vec::new()));
    register(&mut Engine::new_raw());
    RECORDED.take().unwrap_or_default()
}

fn record(add: impl FnOnce(&mut Topic)) {
    RECORDED.with_borrow_mut(|topics| topics.as_mut().and_then(|all| all.last_mut()).map(add));
}

/// Adds to the script API and to its reference at once.
pub trait Document {
    /// Starts a section of the reference.
    fn topic(&mut self, title: &'static str, about: &'static str);

    /// Registers a type.
    fn kind<T: Variant + Clone>(&mut self, name: &'static str, about: &'static str);

    /// Describes a function, whose Rust bodies are then given to [`Overloads::is`].
    ///
    /// `signatures` holds one a line, all of one name. Their shape picks what is registered:
    /// `name(..)`, `Type.name(..)`, `Type.name`, `Type[..]`, `A & B` or `!A`. An `example` that
    /// mentions `game` is a script that extends chess, and any other is a line for the prompt.
    fn document(
        &mut self,
        signatures: &'static str,
        about: &'static str,
        example: &'static str,
    ) -> Overloads<'_>;
}

impl Document for Engine {
    fn topic(&mut self, title: &'static str, about: &'static str) {
        RECORDED.with_borrow_mut(|topics| {
            if let Some(topics) = topics {
                topics.push(Topic { title, about, kinds: Vec::new(), entries: Vec::new() });
            }
        });
    }

    fn kind<T: Variant + Clone>(&mut self, name: &'static str, about: &'static str) {
        self.register_type_with_name::<T>(name);
        record(|topic| topic.kinds.push((name, about)));
    }

    fn document(
        &mut self,
        signatures: &'static str,
        about: &'static str,
        example: &'static str,
    ) -> Overloads<'_> {
        record(|topic| {
            let signatures = signatures.trim().lines().map(Signature::parse).collect();
            topic.entries.push(Entry { signatures, about, example });
        });
        Overloads { engine: self, signature: Signature::parse(signatures) }
    }
}

/// A documented function that is ready for its bodies.
pub struct Overloads<'a> {
    engine: &'a mut Engine,
    signature: Signature,
}

impl Overloads<'_> {
    /// Registers one body: anything that [`Engine::register_fn`] takes.
    pub fn is<A: 'static, const N: usize, const X: bool, R: Variant + Clone, const F: bool>(
        self,
        body: impl RhaiNativeFunc<A, N, X, R, F> + Send + Sync + 'static,
    ) -> Self {
        // Naming the parameters spares Rhai from working out their types' names.
        let registration = self.signature.registration().with_params_info(["_"; N]);
        registration.register_into_engine(self.engine, body);
        self
    }
}
