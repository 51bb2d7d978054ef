//! The page's files. They are compiled in: no path ever reaches the disk.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

macro_rules! files {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = files![
    "address.js",
    "board.js",
    "dom.js",
    "games.js",
    "gesture.js",
    "history.js",
    "icon.svg",
    "index.html",
    "main.js",
    "notices.js",
    "offers.js",
    "open.js",
    "players.js",
    "protocol.js",
    "server.js",
    "setup.js",
    "sheet.js",
    "status.js",
    "style.css",
    "surface.js",
    "tab.js"
];

pub async fn serve(uri: Uri) -> Response {
    let wanted = match uri.path() {
        "/" => "index.html",
        path => path.strip_prefix('/').unwrap_or_default(),
    };
    let Some(&(name, text)) = FILES.iter().find(|(name, _)| *name == wanted) else {
        return (StatusCode::NOT_FOUND, "There is no such page.\n").into_response();
    };
    let media_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    ([(header::CONTENT_TYPE, media_type)], text).into_response()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_of_the_page_is_served() {
        let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/web/page"));
        let mut names: Vec<_> = folder.unwrap().map(|file| file.unwrap().file_name()).collect();
        names.sort();
        assert_eq!(names, FILES.iter().map(|&(name, _)| name).collect::<Vec<_>>());
    }
}
