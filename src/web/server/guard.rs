//! Keeps other sites out. Any page that the user visits can send requests to 127.0.0.1.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};

use super::PublicAddress;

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

/// The names by which one of the server's ports may be reached.
pub struct Own {
    pub address: SocketAddr,
    pub public: Option<PublicAddress>,
    pub is_for_guests: bool,
}

pub async fn guard(State(own): State<Arc<Own>>, mut request: Request, next: Next) -> Response {
    let folder = own.public.as_ref().map_or("", |public| &public.path);
    let within = request.uri().path_and_query().and_then(|it| it.as_str().strip_prefix(folder));
    let mut response = match within.map(str::to_owned) {
        _ if !own.admits(request.headers()) => {
            (StatusCode::FORBIDDEN, own.advice()).into_response()
        }
        // The page names its files relative to its folder.
        Some(rest) if rest.is_empty() || rest.starts_with('?') => {
            Redirect::temporary(&format!("{folder}/{rest}")).into_response()
        }
        // One proxy passes the public folder on, and another leaves it out.
        rest => {
            if let Some(Ok(uri)) = rest.filter(|it| it.starts_with('/')).map(|it| it.parse()) {
                *request.uri_mut() = uri;
            }
            next.run(request).await
        }
    };
    response
        .headers_mut()
        .extend(HEADERS.map(|(name, text)| (name, HeaderValue::from_static(text))));
    response
}

impl Own {
    fn advice(&self) -> String {
        let direct = format!("http://{}/", self.address);
        let page = self.public.as_ref().map_or(direct, ToString::to_string);
        format!("Heterodox only answers its own page: {page}\n")
    }

    fn is_direct(&self, host: &str) -> bool {
        let host = match self.address.ip() == Ipv4Addr::LOCALHOST {
            true => host.replacen("localhost", "127.0.0.1", 1),
            false => host.to_owned(),
        };
        [format!("{host}:80"), host].contains(&self.address.to_string())
    }

    /// A foreign `Host` is a site whose name was pointed here; a foreign `Origin` is a site that calls.
    fn admits(&self, headers: &HeaderMap) -> bool {
        let all = |name, is_own: &dyn Fn(&str) -> bool| {
            let mut values = headers.get_all(name).iter();
            values.all(|value| value.to_str().is_ok_and(|text| is_own(&text.to_ascii_lowercase())))
        };
        let is_origin = |origin: &str| {
            self.public.as_ref().is_some_and(|public| public.origin == origin)
                || origin.strip_prefix("http://").is_some_and(|host| self.is_direct(host))
        };
        // A proxy may give any name for us. That is safe, since a guest has to know a secret.
        let is_host = |host: &str| self.public.is_some() || self.is_direct(host);
        let is_relayed =
            ["forwarded", "x-forwarded-for", "via"].iter().any(|it| headers.contains_key(*it));
        headers.contains_key(header::HOST)
            && (self.is_for_guests || !is_relayed)
            && all(header::HOST, &is_host)
            && all(header::ORIGIN, &is_origin)
    }
}
