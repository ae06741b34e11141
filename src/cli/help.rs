//! `--help`: the commands by what a user wants to do, each with an example.

use std::fmt::Write;

use clap::Command;

/// Each heading, with its commands' examples. An example starts with its command's name.
const GROUPS: [(&str, &[&str]); 6] = [
    ("Run the snake", &["serve --dev", "weights > mine.toml"]),
    (
        "Coach your own snake",
        &[
            "rate http://127.0.0.1:8000",
            "test --snake http://127.0.0.1:8000",
            "puzzles --each 3 > puzzles.txt",
        ],
    ),
    (
        "Learn from games",
        &[
            "ladder Otter",
            "import --snake Otter --since 24h -o games",
            "replay games --save-tests tests",
            "explain game.jsonl --turn 40",
            "rivals games -o rivals.memory",
        ],
    ),
    (
        "Play local games",
        &[
            "play kingsnake classic -v",
            "match http://127.0.0.1:8000 level3 --games 100",
            "tune --ladder royale --nodes 1000 -o tuned.toml",
        ],
    ),
    (
        "Train networks",
        &[
            "train --ladder royale --data royale-data -o royale.toml",
            "fit royale-data --units 256 -o wide.toml",
            "networks royale.toml",
            "label games --nodes 2000 > labels.jsonl",
        ],
    ),
    ("Set up and check", &["completions bash", "check-rules game.jsonl", "bench"]),
];

/// What the help of a command adds, where one of its arguments has the word.
const WORDS: [(&str, &str); 2] = [
    (
        "SNAKE",
        "A SNAKE is a URL, or a built-in one: kingsnake, classic, tour, or level1 to level10.\n\
         A built-in one may have a weights file and a limit: kingsnake:mine.toml@nodes=500, or @ms=5.",
    ),
    (
        "nodes",
        "A node is one turn that the search plays out. A core searches about a million a second.",
    ),
];

/// `command` with its help. clap itself has one heading for all subcommands.
pub fn grouped(mut command: Command) -> Command {
    let bold = *command.get_styles().get_header();
    let mut list = String::new();
    for (heading, examples) in GROUPS {
        _ = writeln!(list, "{bold}{heading}:{bold:#}");
        for example in examples {
            let name = name_in(example);
            command = command.mut_subcommand(name, |it| {
                let about = it.get_about().cloned().unwrap_or_default();
                _ = writeln!(list, "  {name:<12} {about}\n{:17}kingsnake {example}", "");
                let has = |word: &str| {
                    it.get_arguments().any(|arg| {
                        arg.get_id() == word
                            || arg.get_value_names().is_some_and(|names| names[0] == word)
                    })
                };
                let words = String::from_iter(
                    WORDS
                        .iter()
                        .filter(|(word, _)| has(word))
                        .map(|(_, meaning)| format!("{meaning}\n\n")),
                );
                it.after_help(format!("{words}{bold}Example:{bold:#}\n  kingsnake {example}"))
            });
        }
        list.push('\n');
    }
    command.help_template(format!(
        "{{about}}\n\n{{usage-heading}} kingsnake [COMMAND] [OPTIONS]\n\n{list}\
         `kingsnake COMMAND --help` lists a command's options. With no command, it takes those of \
         `serve`.\n`kingsnake --version` prints the version."
    ))
}

fn name_in(example: &str) -> &str {
    example.split(' ').next().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use clap::{CommandFactory, Parser};

    use super::*;
    use crate::cli::Cli;

    #[test]
    fn every_command_has_an_example_that_parses() {
        let examples = Vec::from_iter(GROUPS.iter().flat_map(|(_, examples)| *examples));
        for command in Cli::command().get_subcommands().map(Command::get_name) {
            let example = examples.iter().find(|it| name_in(it) == command).expect(command);
            let words = example.split(' ').take_while(|&word| word != ">");
            if let Err(error) = Cli::try_parse_from(["kingsnake"].into_iter().chain(words)) {
                panic!("{example}: {error}");
            }
        }
    }
}
