//! Stars: packed with the files that it needs.
//! @api 1
//! @packed
game.extend("stars.rhai");

//// file: stars.rhai
//! Stars: chess with amazons for queens.
//! @api 1
game.extend("chess");
game.piece("Q", "amazon");
game.picture("Q", "star.svg");
game.picture("Q", "teal.png", "black");

//// file: star.svg
data:image/svg+xml;base64,PHN2ZyB4bWxucz0iaHR0cDovL3d3dy53My5vcmcvMjAwMC9zdmciIHZpZXdCb3g9IjAgMCAxMC
AxMCI+PHBhdGggZD0iTTUgMGwzIDEwLTgtNmgxMGwtOCA2eiIvPjwvc3ZnPgo=

//// file: teal.png
data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAQAAAAECAIAAAAmkwkpAAAAFElEQVR4nGNkaGhggAEmBiSAmwMAMo
QBCMp5onwAAAAASUVORK5CYII=
