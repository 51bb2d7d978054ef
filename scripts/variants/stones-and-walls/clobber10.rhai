//! Clobber 10: Clobber on 10x10.
//!
//! @by Michael Albert, J. P. Grossman and Richard Nowakowski
game.extend("clobber");
game.board(10, 10);
game.armies([".P.P.P.P.P", "P.P.P.P.P.", ".P.P.P.P.P", "P.P.P.P.P.", ".P.P.P.P.P", "P.P.P.P.P.", ".P.P.P.P.P", "P.P.P.P.P.", ".P.P.P.P.P", "P.P.P.P.P."]);
