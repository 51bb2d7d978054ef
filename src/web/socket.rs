//! One tab's connection: its requests go in, and answers and changes to its game come out.

use std::sync::Arc;

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Query, State};
use axum::response::Response;
use serde::Deserialize;
use serde_json::Value;
use tokio::task::JoinSet;

use super::lobby::Lobby;
use super::message::{Envelope, Reply, Request};
use super::table::Seating;
use crate::kernel::{Fault, Side};

/// Room for a saved game with the largest packed script, in base 64.
const MAX_MESSAGE_BYTES: usize = 13 << 20;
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
        converse(socket, &lobby, joined).await;
    })
}

/// Ends when the tab leaves, or sends what no page of ours would.
///
/// A tab with no game to show is told why, and can still start or open another.
async fn converse(
    mut socket: WebSocket,
    lobby: &Arc<Lobby>,
    joined: Result<Seating, Value>,
) -> Option<()> {
    if let Err(absence) = &joined {
        socket.send(Message::text(absence.to_string())).await.ok()?;
    }
    let (mut seating, mut answers) = (joined.ok(), JoinSet::new());
    loop {
        let message = tokio::select! {
            // A change goes out before the answer to the request that made it.
            biased;
            Some(changes) = async { Some(seating.as_mut()?.changes().await) } => changes?,
            Some(answer) = answers.join_next() => answer.ok()?,
            message = socket.recv(), if answers.len() < MAX_PENDING => {
                let text = match message?.ok()? {
                    Message::Text(text) => text,
                    Message::Binary(_) => return None,
                    _ => continue,
                };
                let Envelope { id, request } = serde_json::from_str(&text).ok()?;
                let (reply, answer) = Reply::new(id);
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
    lobby: &Arc<Lobby>,
    seating: Option<&mut Seating>,
) {
    match request {
        None => reply.send(Err(Fault::new("the server does not know this request"))),
        Some(Request::Open { name, bytes, number }) => {
            lobby.aside(reply, move |it| it.open(&name, &bytes, number))
        }
        Some(_) if bytes > MAX_COMMAND_BYTES => reply.send(Err(Fault::new("that is too long"))),
        Some(Request::Catalog) => lobby.aside(reply, |it| Ok(it.catalog())),
        Some(Request::Close { game }) => lobby.aside(reply, move |it| it.close(game)),
        Some(Request::Reopen { game }) => lobby.aside(reply, move |it| it.reopen(game)),
        Some(Request::Describe(choice)) => lobby.aside(reply, move |it| it.describe(choice)),
        Some(Request::Start(choice)) => lobby.aside(reply, move |it| it.start(choice)),
        Some(Request::Sit { seat }) => {
            seating.into_iter().for_each(|seating| seating.sit(seat.map(|it| it.0)));
            reply.send(Ok(Value::Null));
        }
        Some(Request::Command(command)) => match seating {
            Some(seating) => seating.ask(command, reply),
            None => reply.send(Err(Fault::new("this tab has no game"))),
        },
    }
}
