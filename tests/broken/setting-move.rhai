game.extend("chess");
game.action("dash", #{ piece: "K", move: "N" });
