```rhai
game.extend("chess");
```
