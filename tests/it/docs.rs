//! Runs the examples in the README and the manual.
//!
//! A page runs from top to bottom, in a folder of its own that holds a copy of `examples/`.
//!
//! | Block | What is asked of it |
//! |---|---|
//! | `rhai [FILE]` | It is saved, by default as `mine.rhai`, and loads. `+FILE` is a modifier for chess |
//! | `rhai [FILE] broken` | It is saved, and does not load |
//! | `text FILE` | It is saved |
//! | `repl` | Its `> ` lines print the rest in a `.test` file, begun in the page's latest script |
//! | `repl piped` | As `repl`, for the words that write files. It may leave out any output |
//! | `console` | Each `$ heterodox` command succeeds, and prints what follows it, if anything does |
//! | `console sitting` | Its command opens a REPL that stays open, and takes the page's later `repl` blocks |
//! | `console fails` | The same, but each exits with 1 |
//!
//! In output, a line `...` stands for any lines, and `...` at the end of one for the rest of it.

use std::fs;
use std::io::{self, BufRead, BufReader, PipeReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};

use heterodox::{Transcript, with_big_stack};

use crate::support::{Folder, root};

const GAP: &str = "...";
const UNNAMED: &str = "mine.rhai";

type Verdict = Result<(), String>;

struct Block<'a> {
    line: usize,
    info: Vec<&'a str>,
    body: Vec<&'a str>,
}

impl Block<'_> {
    fn text(&self) -> String {
        self.body.iter().flat_map(|line| [line, "\n"]).collect()
    }

    fn typed(&self) -> String {
        let lines = self.body.iter().filter_map(|line| typed(line));
        lines.flat_map(|line| [line, "\n"]).collect()
    }
}

fn typed(line: &str) -> Option<&str> {
    line.strip_prefix("> ").or((line == ">").then_some(""))
}

fn blocks(page: &str) -> Vec<Block<'_>> {
    let (mut lines, mut blocks) = (page.lines().enumerate(), Vec::new());
    while let Some((index, line)) = lines.next() {
        let Some((indent, info)) = line.split_once("```").filter(|it| it.0.trim().is_empty())
        else {
            continue;
        };
        let body = lines.by_ref().map(|(_, line)| line.strip_prefix(indent).unwrap_or(line));
        blocks.push(Block {
            line: index + 1,
            info: info.split_whitespace().collect(),
            body: body.take_while(|line| *line != "```").collect(),
        });
    }
    blocks
}

fn fits(shown: &[&str], printed: &[&str]) -> bool {
    match (shown, printed) {
        ([], _) => printed.is_empty(),
        ([GAP, rest @ ..], _) => (0..=printed.len()).any(|skip| fits(rest, &printed[skip..])),
        ([line, rest @ ..], [first, others @ ..]) => {
            let is_start = line.strip_suffix(GAP).is_some_and(|start| first.starts_with(start));
            (is_start || line.trim_end() == first.trim_end()) && fits(rest, others)
        }
        (_, []) => false,
    }
}

fn compare(shown: &[&str], printed: &str) -> Verdict {
    let length = shown.iter().rposition(|line| !line.is_empty()).map_or(0, |last| last + 1);
    match fits(&shown[..length], &printed.trim_end().lines().collect::<Vec<_>>()) {
        true => Ok(()),
        false => Err(format!("it prints something else:\n{printed}")),
    }
}

/// Splits a command as a shell would, as far as quotes and comments go.
fn words(command: &str) -> Vec<String> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    for letter in command.chars() {
        match (quote, letter) {
            (None, '#') if word.is_none() => break,
            (None, ' ') => words.extend(word.take()),
            (None, '"' | '\'') => (quote, word) = (Some(letter), Some(word.unwrap_or_default())),
            _ if quote == Some(letter) => quote = None,
            _ => word.get_or_insert_default().push(letter),
        }
    }
    words.into_iter().chain(word).collect()
}

/// A REPL that is left open, with both its streams mixed as on a terminal.
struct Sitting {
    repl: Child,
    screen: BufReader<PipeReader>,
}

impl Sitting {
    fn open(folder: &Folder, block: &Block) -> Self {
        let (words, (screen, out)) = (words(block.body[0]), io::pipe().unwrap());
        let mut command =
            folder.command(&words[2..].iter().map(String::as_str).collect::<Vec<_>>());
        command.stdin(Stdio::piped()).stderr(out.try_clone().unwrap()).stdout(out);
        Self { repl: command.spawn().unwrap(), screen: BufReader::new(screen) }
    }

    /// What a line prints.
    fn enter(&mut self, line: &str) -> String {
        writeln!(self.repl.stdin.as_ref().unwrap(), "{line}\nprint(\"~\")").unwrap();
        let lines = self.screen.by_ref().lines().map(Result::unwrap);
        lines.take_while(|line| line != "~").map(|line| line + "\n").collect()
    }

    fn follow(&mut self, block: &Block) -> Verdict {
        // A pipe does not watch the script, as a terminal does.
        let mut printed = self.enter("reload");
        for line in block.typed().lines() {
            printed += &format!("> {line}\n{}", self.enter(line));
        }
        compare(&block.body, &printed)
    }
}

impl Drop for Sitting {
    fn drop(&mut self) {
        self.repl.wait().unwrap();
    }
}

/// Someone who follows a page.
struct Reader {
    sitting: Option<Sitting>,
    folder: Folder,
    variant: String,
}

impl Reader {
    fn new() -> Self {
        let folder = Folder::new();
        for path in files_in(&root().join("examples")) {
            let name = path.strip_prefix(root()).unwrap().to_str().unwrap();
            folder.write(name, fs::read(&path).unwrap());
        }
        Self { sitting: None, folder, variant: "chess".into() }
    }

    fn follow(&mut self, block: &Block) -> Verdict {
        match block.info[..] {
            ["rhai"] => self.script(UNNAMED, block, 0),
            ["rhai", "broken"] => self.script(UNNAMED, block, 1),
            ["rhai", name, "broken"] => self.script(name, block, 1),
            ["rhai", name] => self.script(name, block, 0),
            ["text", name] => {
                self.folder.write(name, block.text());
                Ok(())
            }
            ["repl"] => match &mut self.sitting {
                Some(sitting) => sitting.follow(block),
                None => self.transcript(block),
            },
            ["console", "sitting"] => {
                self.sitting = Some(Sitting::open(&self.folder, block));
                Ok(())
            }
            ["repl", "piped"] => self.piped(block),
            ["console"] => self.console(block, 0),
            ["console", "fails"] => self.console(block, 1),
            ["rhai" | "repl" | "console", ..] => Err("this kind of block is unknown".into()),
            _ => Ok(()),
        }
    }

    fn run(&self, args: &[&str], code: i32) -> Result<(String, String), String> {
        let run = self.folder.run(args);
        match run.code == Some(code) {
            true => Ok((run.out, run.err)),
            false => Err(format!("{args:?} exits with {:?}:\n{}{}", run.code, run.out, run.err)),
        }
    }

    fn script(&mut self, name: &str, block: &Block, code: i32) -> Verdict {
        self.folder.write(name.trim_start_matches('+'), block.text());
        self.variant = if name.starts_with('+') { format!("chess{name}") } else { name.into() };
        self.run(&["actions", &self.variant], code).map(drop)
    }

    fn transcript(&self, block: &Block) -> Verdict {
        let typed = block.typed();
        let load = match typed.starts_with("load ") {
            true => String::new(),
            false => format!("load {}\n", self.variant),
        };
        let run = Transcript::run(&format!("{load}{typed}"), &self.folder.path(""))
            .map_err(|fault| fault.to_string())?;
        let printed = &run.printed[if load.is_empty() { 0 } else { "> ".len() + load.len() }..];
        // A gap must not hide a line that failed.
        if run.faults.len() != block.body.iter().filter(|it| it.starts_with("error: ")).count() {
            return Err(format!("it does not show just the errors that there are:\n{printed}"));
        }
        compare(&block.body, printed)
    }

    fn piped(&self, block: &Block) -> Verdict {
        let run = self.folder.repl(&format!("load {}\n{}", self.variant, block.typed()));
        if run.code != Some(0) {
            return Err(format!("a line failed:\n{}", run.err));
        }
        let output = block.body.iter().filter(|line| typed(line).is_none());
        let shown: Vec<&str> = output.flat_map(|line| [GAP, line]).chain([GAP]).collect();
        compare(&shown, &run.out)
    }

    fn console(&self, block: &Block, code: i32) -> Verdict {
        let text = block.text().replace("\\\n", " ");
        let lines: Vec<&str> = text.lines().collect();
        for step in lines.chunk_by(|_, next| !next.starts_with("$ ")) {
            let words = words(step[0]);
            let words: Vec<&str> = words.iter().map(String::as_str).collect();
            let (args, file) = match &words[..] {
                ["$", "heterodox", args @ .., ">", file] => (args, Some(file)),
                ["$", "heterodox", args @ ..] => (args, None),
                _ => return Err(format!("`{}` is no heterodox command; use `sh`", step[0])),
            };
            let (out, err) = self.run(args, code)?;
            if let Some(file) = file {
                self.folder.write(file, out);
            } else if step[1..].iter().any(|line| !line.is_empty()) {
                // A terminal mixes the two streams, and progress may be left out.
                compare(&step[1..], &out)
                    .or_else(|_| compare(&step[1..], &format!("{out}{err}")))
                    .or_else(|_| compare(&step[1..], &format!("{err}{out}")))?;
            }
        }
        Ok(())
    }
}

fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file())
}

/// What is wrong with a page, each as `LINE: complaint`.
fn complaints(page: &str) -> Vec<String> {
    let mut reader = Reader::new();
    let mut judge =
        |block: &Block| Some(format!("{}: {}", block.line, reader.follow(block).err()?));
    blocks(page).iter().filter_map(&mut judge).collect()
}

fn pages() -> Vec<PathBuf> {
    let folders = ["", "docs", "examples", "scripts"].map(|name| root().join(name));
    let files = folders.iter().flat_map(|folder| files_in(folder));
    files.filter(|path| path.extension().is_some_and(|it| it == "md")).collect()
}

#[test]
fn every_example_does_what_its_page_shows() {
    let mut wrong = Vec::new();
    for path in pages() {
        let page = fs::read_to_string(&path).unwrap();
        let found = with_big_stack(|| complaints(&page));
        wrong.extend(found.iter().map(|complaint| format!("{}:{complaint}", path.display())));
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n\n"));
}

#[test]
fn every_link_leads_to_a_file() {
    let mut dead = Vec::new();
    for path in pages() {
        let page = fs::read_to_string(&path).unwrap();
        let prose = page.split("```").step_by(2).flat_map(|part| part.split('`').step_by(2));
        let links = prose.flat_map(|part| part.split("](").skip(1));
        for target in links.filter_map(|link| link.split([')', '#']).next()) {
            if !target.contains("://") && !path.with_file_name(target).exists() {
                dead.push(format!("{} links to {target}", path.display()));
            }
        }
    }
    assert!(dead.is_empty(), "{dead:#?}");
}

#[test]
fn a_wrong_example_is_caught() {
    let wrong = [
        "```rhai\ngame.extend(\"chest\");\n```",
        "```rhai broken\ngame.extend(\"chess\");\n```",
        "```repl\n> perft 1\n21\n```",
        "```repl\n> e5\n...\n```",
        "```repl piped\n> e5\n```",
        "```console\n$ heterodox perft chess 1\n21\n```",
        "```console fails\n$ heterodox list\n```",
        "```console\n$ heterodox perft chess 9 --quickly\n```",
    ];
    for page in wrong {
        assert_eq!(with_big_stack(|| complaints(page)).len(), 1, "{page}");
    }
    let right = "```repl\n> board\n8 r n b...\n...\nwhite to move\n```";
    assert_eq!(with_big_stack(|| complaints(right)), [""; 0]);
}
