game.extend("chess");
game.action("dash", #{ piece: "K", gait: "N", if: in_check() });
