//! `-h`: the help of a command, cut down to one screen.

use clap::{Arg, Command};

use super::examples;

/// A terminal of 80 by 24, less the line of the next prompt.
const COLUMNS: usize = 80;
const LINES: usize = 23;

/// The help of a `command` that has been built, as `clap` answers `-h`: three examples, and then as
/// many flags as fit, in the order in which the examples use them. `None` if the whole help fits.
pub(super) fn help(command: &Command) -> Option<clap::Error> {
    let fits =
        |command: &Command| command.clone().render_help().to_string().lines().count() <= LINES;
    let command = command.clone().max_term_width(COLUMNS);
    if command.has_subcommands() || fits(&command) {
        return None;
    }
    let examples = examples::of(&command);
    let words = Vec::from_iter(examples.iter().flat_map(|example| example.split(' ')));
    let rank = |arg: &Arg| match arg.get_long() {
        Some(long) => (words.iter()).position(|word| word.strip_prefix("--") == Some(long)),
        None => Some(0),
    };
    let short = examples
        .iter()
        .filter(|example| example.len() + 2 <= COLUMNS);
    let lead = Vec::from_iter(short.take(3).cloned()).join(
        "
  ",
    );
    let name = command.get_bin_name()?;
    let header = command.get_styles().get_header();
    let template = format!(
        "{{about}}\n\n{header}Examples:{header:#}\n  {{before-help}}{{usage-heading}} {{usage}}\n\
         {{positionals}}\n{{options}}\n\nAll the flags, and more examples: {name} --help"
    );
    let brief = |last: usize| {
        let cut = |arg: Arg| match rank(&arg) {
            Some(rank) if rank <= last => arg.display_order(rank),
            _ => arg.hide(true),
        };
        let command = command.clone().before_help(&lead).help_template(&template);
        command.mut_args(cut)
    };
    let mut ranks = Vec::from_iter(command.get_arguments().filter_map(rank));
    ranks.sort_unstable();
    let longest = ranks.into_iter().rev().map(brief).find(fits)?;
    longest.try_get_matches_from([name, "-h"]).err()
}
