//! Keeps other sites out. Any page that the user visits can send requests to 127.0.0.1.

use std::net::{Ipv4Addr, SocketAddr};

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        // The editor writes its own style sheet, and a piece's picture is a `data:` URL.
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-cache"),
];

pub async fn guard(State(address): State<SocketAddr>, request: Request, next: Next) -> Response {
    let mut response = match is_own(request.headers(), address) {
        true => next.run(request).await,
        false => {
            let advice = format!("Heterodox only answers its own page: http://{address}/\n");
            (StatusCode::FORBIDDEN, advice).into_response()
        }
    };
    response
        .headers_mut()
        .extend(HEADERS.map(|(name, text)| (name, HeaderValue::from_static(text))));
    response
}

/// A foreign `Host` is a site whose name was pointed here; a foreign `Origin` is a site that calls.
fn is_own(headers: &HeaderMap, own: SocketAddr) -> bool {
    let names_us = |value: &HeaderValue, scheme: &str| {
        let Some(address) = value.to_str().ok().and_then(|text| text.strip_prefix(scheme)) else {
            return false;
        };
        let address = match own.ip() == Ipv4Addr::LOCALHOST {
            true => address.to_ascii_lowercase().replacen("localhost", "127.0.0.1", 1),
            false => address.to_owned(),
        };
        [format!("{address}:80"), address].contains(&own.to_string())
    };
    headers.contains_key(header::HOST)
        && headers.get_all(header::HOST).iter().all(|host| names_us(host, ""))
        && headers.get_all(header::ORIGIN).iter().all(|origin| names_us(origin, "http://"))
}
