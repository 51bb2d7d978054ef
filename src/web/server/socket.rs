//! One tab's connection: its requests go in, and answers and changes to its game come out.

use std::sync::Arc;

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Query, State};
use axum::response::Response;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::oneshot;
use tokio::task::JoinSet;

use super::lobby::Lobby;
use crate::kernel::{Fault, Side};
use crate::notation::pgn;
use crate::web::library;
use crate::web::message::{Command, Envelope, Notice, Reply, Request};
use crate::web::table::Seating;

/// Room for a saved game with the largest packed script, in base 64.
const MAX_MESSAGE_BYTES: usize = pgn::MAX_BYTES / 3 * 4 + MAX_COMMAND_BYTES;
/// Room for any other request.
const MAX_COMMAND_BYTES: usize = 64 << 10;
/// With so many requests unanswered, a tab's next one is left unread.
const MAX_PENDING: usize = 8;

#[derive(Deserialize)]
pub struct Joining {
    #[serde(default)]
    game: String,
    #[serde(default)]
    folder: String,
    #[serde(default)]
    side: String,
    /// A guest's secret.
    #[serde(default)]
    seat: String,
}

pub async fn upgrade(
    State(lobby): State<Arc<Lobby>>,
    Query(joining): Query<Joining>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let upgrade = upgrade.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES);
    upgrade.on_upgrade(async move |socket| {
        let mut joined = lobby.join(&joining.game, &joining.folder);
        joined.iter_mut().for_each(|seating| seating.sit(Side::named(&joining.side).ok()));
        let greeting = json!({ "canInvite": lobby.invitations.are_open() });
        converse(socket, Some(&lobby), greeting, joined).await;
    })
}

/// Seats a guest. The secret alone decides where.
pub async fn admit(
    State(lobby): State<Arc<Lobby>>,
    Query(joining): Query<Joining>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let upgrade = upgrade.max_message_size(MAX_COMMAND_BYTES).max_frame_size(MAX_COMMAND_BYTES);
    upgrade.on_upgrade(async move |socket| {
        let seated = lobby.invitations.seat(&joining.seat).and_then(|(game, side)| {
            let mut seating = lobby.join(&game.to_string(), "").ok()?;
            seating.sit_as_guest(side);
            Some((side, seating))
        });
        let greeting = json!({ "guest": seated.as_ref().map(|(side, _)| side.name()) });
        let joined = seated.map(|(_, seating)| seating).ok_or_else(|| {
            let advice = Fault::new("Ask the host for a link. Each lasts until the server stops.");
            json!({ "notices": [Notice::halt("This link leads to no seat.", &advice)], "guest": null })
        });
        converse(socket, None, greeting, joined).await;
    })
}

/// Ends when the tab leaves, or sends what no page of ours would.
///
/// A tab with no game to show is told why, and can still start or open another. A guest has no
/// lobby. `greeting` goes out with the first message.
async fn converse(
    mut socket: WebSocket,
    lobby: Option<&Arc<Lobby>>,
    greeting: Value,
    joined: Result<Seating, Value>,
) -> Option<()> {
    if let Err(absence) = &joined {
        socket.send(Message::text(absence.to_string())).await.ok()?;
    }
    let (mut seating, mut answers) = (joined.ok(), JoinSet::<Result<String, _>>::new());
    seating.iter_mut().for_each(|seating| seating.greet(&greeting));
    loop {
        let message = tokio::select! {
            // A change goes out before the answer to the request that made it.
            biased;
            Some(changes) = async { Some(seating.as_mut()?.changes().await) } => changes?,
            Some(answer) = answers.join_next() => answer.ok()?.ok()?,
            message = socket.recv(), if answers.len() < MAX_PENDING => {
                let text = match message?.ok()? {
                    Message::Text(text) => text,
                    Message::Binary(_) => return None,
                    _ => continue,
                };
                let Envelope { id, request } = serde_json::from_str(&text).ok()?;
                let (sender, answer) = oneshot::channel();
                // The tab may have been closed by then.
                let reply = Reply::new(id, |message| drop(sender.send(message)));
                answers.spawn(answer);
                dispatch(serde_json::from_value(request).ok(), text.len(), reply, lobby, seating.as_mut());
                continue;
            }
        };
        socket.send(Message::text(message)).await.ok()?;
    }
}

fn dispatch(
    request: Option<Request>,
    bytes: usize,
    reply: Reply,
    lobby: Option<&Arc<Lobby>>,
    seating: Option<&mut Seating>,
) {
    let is_long = bytes > MAX_COMMAND_BYTES;
    let request = match (request, seating) {
        (Some(Request::Command(command)), Some(seating))
            if !is_long || matches!(command, Command::Edit { .. }) =>
        {
            return seating.ask(command, reply);
        }
        (Some(Request::Sit { seat }), seating) if lobby.is_some() => {
            seating.into_iter().for_each(|seating| seating.sit(seat.map(|it| it.0)));
            return reply.send(Ok(Value::Null));
        }
        (request, _) => request,
    };
    let Some(lobby) = lobby else {
        return reply.send(Err(Fault::new("only the host can do that")));
    };
    match request {
        None => reply.send(Err(Fault::new("the server does not know this request"))),
        Some(Request::Open { name, bytes, number }) => {
            lobby.aside(reply, move |it| it.open(&name, &bytes, number))
        }
        Some(Request::Follow { link }) => lobby.aside(reply, move |it| it.follow(&link)),
        Some(Request::Write { name, text, was }) => {
            lobby.aside(reply, move |it| it.scripts.write(&name, &text, &was).map(Value::from))
        }
        Some(_) if is_long => reply.send(Err(Fault::new("that is too long"))),
        Some(Request::Catalog) => lobby.aside(reply, |it| Ok(it.catalog())),
        Some(Request::Close { game }) => lobby.aside(reply, move |it| it.close(game)),
        Some(Request::Reopen { game }) => lobby.aside(reply, move |it| it.reopen(game)),
        Some(Request::Describe(choice)) => lobby.aside(reply, move |it| it.menu.describe(choice)),
        Some(Request::Start(choice)) => lobby.aside(reply, move |it| it.start(choice)),
        Some(Request::Invite { game, side }) => {
            reply.send(lobby.invitations.link(game, side.0).map(Value::from))
        }
        Some(Request::Question(question)) => lobby.aside(reply, |_| library::answer(question)),
        Some(Request::Command(_) | Request::Sit { .. }) => {
            reply.send(Err(Fault::new("this tab has no game")))
        }
    }
}
