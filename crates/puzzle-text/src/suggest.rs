//! Suggestions for a mistyped word.

/// The known word that `typed` is most likely a slip for, if any is near. Case is ignored.
///
/// A word is near if three or more letters were typed and it begins with them, or if a third of its
/// letters at most are wrong. Of several slips, the first letter may be one only if all are omissions.
pub fn closest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST: usize = 64;
    let typed: String = typed.trim().to_lowercase().chars().take(LONGEST).collect();
    known
        .into_iter()
        .map(|word| (strsim::osa_distance(&typed, &word.to_lowercase()), word))
        .filter(|&(slips, word)| {
            let begins_alike = word.chars().next() == typed.chars().next();
            let is_plausible = slips <= 1 || begins_alike || typed.len() + slips == word.len();
            is_plausible && 3 * slips <= word.len().max(typed.len())
                || typed.len() >= 3 && word.starts_with(&typed)
        })
        .min_by_key(|(slips, _)| *slips)
        .map(|(_, word)| word)
}

/// A remark to put after an unknown word in a message, or nothing if no known word is near.
///
/// ```
/// let known = ["queen", "knight"];
/// assert_eq!(puzzle_text::did_you_mean("night", known), " (did you mean 'knight'?)");
/// assert_eq!(puzzle_text::did_you_mean("castle", known), "");
/// ```
pub fn did_you_mean<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    closest(typed, known).map_or_else(String::new, |word| format!(" (did you mean '{word}'?)"))
}
