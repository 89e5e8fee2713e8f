//! An address on one of the two sites, in its parts. People paste them without a scheme and inside sentences.

use super::Site;
use percent_encoding::percent_decode_str;

pub(super) struct Link<'a> {
    pub site: Site,
    /// Decoded, and without empty parts.
    pub path: Vec<String>,
    query: &'a str,
    pub fragment: &'a str,
}

impl<'a> Link<'a> {
    pub fn parse(word: &'a str) -> Option<Self> {
        let word = word.trim_matches(['<', '>', '(', ')', '"', '\'', '“', '”', '.', ',', '!', '?']);
        let (address, fragment) = word.split_once('#').unwrap_or((word, ""));
        let (address, query) = address.split_once('?').unwrap_or((address, ""));
        let address = address.split_once("://").map_or(address, |(_, address)| address);
        let (host, path) = address.split_once('/').unwrap_or((address, ""));
        let host = format!(".{}", host.to_ascii_lowercase());
        let domains = [(".lichess.org", Site::Lichess), (".chess.com", Site::ChessCom)];
        let (_, site) = domains.into_iter().find(|(domain, _)| host.ends_with(domain))?;
        let path = percent_decode_str(path).decode_utf8_lossy();
        let path = path.split('/').filter(|part| !part.is_empty()).map(String::from).collect();
        Some(Self { site, path, query, fragment })
    }

    /// The value of a query parameter.
    pub fn field(&self, name: &str) -> Option<String> {
        form_urlencoded::parse(self.query.as_bytes())
            .find(|(key, _)| key == name)
            .map(|(_, value)| value.into())
    }

    pub fn has(&self, part: &str) -> bool {
        self.path.iter().any(|known| known == part)
    }

    /// The part of the path that follows `part`.
    pub fn after(&self, part: &str) -> Option<&str> {
        self.path.iter().skip_while(|known| *known != part).nth(1).map(String::as_str)
    }
}
