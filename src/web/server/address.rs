//! The address at which a tunnel or a reverse proxy offers the guests' page.

use std::fmt;
use std::str::FromStr;

use axum::http::Uri;

/// As in `https://example.org/chess/`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicAddress {
    /// As a browser sends it: in lower case, and without the scheme's usual port.
    pub origin: String,
    /// Empty, or with a slash before it and none after it.
    pub path: String,
}

impl FromStr for PublicAddress {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let advice = "give the address that friends will open, such as https://example.org/chess";
        let uri: Uri = text.parse().map_err(|_| advice)?;
        let (scheme, usual_port) = match uri.scheme_str() {
            Some("http") => ("http", ":80"),
            Some("https") => ("https", ":443"),
            _ => return Err(advice),
        };
        let host = uri.authority().ok_or(advice)?.as_str().to_ascii_lowercase();
        if host.contains('@') || text.contains(['?', '#']) {
            return Err(advice);
        }
        let host = host.strip_suffix(usual_port).unwrap_or(&host);
        Ok(Self {
            origin: format!("{scheme}://{host}"),
            path: uri.path().trim_end_matches('/').into(),
        })
    }
}

impl fmt::Display for PublicAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}/", self.origin, self.path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_written_as_a_browser_would() {
        for (typed, written) in [
            ("https://Example.org:443", "https://example.org/"),
            ("http://example.org:8080/a/b/", "http://example.org:8080/a/b/"),
        ] {
            assert_eq!(typed.parse::<PublicAddress>().unwrap().to_string(), written);
        }
        for typed in ["example.org", "ftp://example.org", "https://a@b", "https://a/?b", "https://"]
        {
            assert!(typed.parse::<PublicAddress>().is_err(), "{typed}");
        }
    }
}
