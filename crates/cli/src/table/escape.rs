//! Keeps text as text in formats that would otherwise obey it.

use crate::messages::printable;

/// A spreadsheet runs a cell that begins like a formula, unless an apostrophe comes first.
pub fn spreadsheet(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{text}") } else { text.into() }
}

pub fn markdown(text: &str) -> String {
    let characters: Vec<char> = printable(text).chars().collect();
    let is_in_word = |index: usize| characters.get(index).is_some_and(|c| c.is_alphanumeric());
    let mut escaped = String::new();
    for (index, &c) in characters.iter().enumerate() {
        let is_markup = match c {
            '_' => !(index > 0 && is_in_word(index - 1) && is_in_word(index + 1)),
            _ => r"\|*`[]<>&~$".contains(c),
        };
        if is_markup {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

pub fn latex(text: &str) -> String {
    let escape = |c: char| match c {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => r"\textbackslash{}".into(),
        '~' => r"\textasciitilde{}".into(),
        '^' => r"\textasciicircum{}".into(),
        '<' => r"\textless{}".into(),
        '>' => r"\textgreater{}".into(),
        '|' => r"\textbar{}".into(),
        // At the start of a row, these would be arguments of the `\\` before it.
        '[' | '*' => format!("{{{c}}}"),
        _ => c.into(),
    };
    printable(text).chars().map(escape).collect()
}
