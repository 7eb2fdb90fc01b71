use std::fs;

use regex::Regex;

use crate::{lines, pages};

/// The anchor of each heading, as GitHub makes it.
fn anchors(page: &str) -> Vec<String> {
    let headings = lines(page).filter(|(block, line)| block.is_none() && line.starts_with('#'));
    let anchor = |(_, line): (_, &str)| {
        let words = line.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.chars().filter(|&c| c.is_alphanumeric() || "-_".contains(c)).collect()
    };
    headings.map(anchor).collect()
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let link = Regex::new(r"\]\(([^)#\s]*)(?:#([^)\s]*))?\)").unwrap();
    let code = Regex::new(r"`[^`]*`").unwrap();
    let (mut checked, mut broken) = (0, Vec::new());
    for (path, page) in pages() {
        for (_, line) in lines(&page).filter(|(block, _)| block.is_none()) {
            let line = code.replace_all(line, "");
            for found in link.captures_iter(&line).filter(|found| !found[1].contains(':')) {
                let target = match &found[1] {
                    "" => path.clone(),
                    relative => path.parent().unwrap().join(relative),
                };
                let has_heading = |anchor: regex::Match| {
                    let page = fs::read_to_string(&target).unwrap();
                    anchors(&page).iter().any(|heading| heading == anchor.as_str())
                };
                if !target.exists() || !found.get(2).is_none_or(has_heading) {
                    broken.push(format!("{}: {}", path.display(), &found[0]));
                }
                checked += 1;
            }
        }
    }
    assert!(checked > 50 && broken.is_empty(), "of {checked} links:\n{}", broken.join("\n"));
}
