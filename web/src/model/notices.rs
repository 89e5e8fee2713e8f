//! Messages that wait their turn.

/// More would bury the screen.
const MOST_SHOWN: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// It stays until it is dismissed.
    Error,
    /// So does this.
    Advice,
    /// It goes by itself.
    Passing,
}

#[derive(Clone, Debug)]
pub struct Notice<A> {
    pub id: usize,
    pub kind: Kind,
    pub text: String,
    /// A button's label, and what it does.
    pub action: Option<(&'static str, A)>,
}

#[derive(Debug)]
pub struct Queue<A> {
    waiting: Vec<Notice<A>>,
    count: usize,
}

impl<A> Default for Queue<A> {
    fn default() -> Self {
        Self { waiting: Vec::new(), count: 0 }
    }
}

impl<A> Queue<A> {
    /// Returns the notice's id. A text that is waiting already is not added again, unless it passes and
    /// has an action of its own.
    pub fn push(&mut self, kind: Kind, text: String, action: Option<(&'static str, A)>) -> usize {
        if (kind != Kind::Passing || action.is_none())
            && let Some(known) = self.waiting.iter_mut().find(|known| known.text == text)
        {
            known.action = action;
            return known.id;
        }
        self.count += 1;
        self.waiting.push(Notice { id: self.count, kind, text, action });
        self.count
    }

    pub fn remove(&mut self, id: usize) -> Option<Notice<A>> {
        Some(self.waiting.remove(self.waiting.iter().position(|notice| notice.id == id)?))
    }

    /// The oldest that stay.
    pub fn lasting(&self) -> impl Iterator<Item = &Notice<A>> {
        self.waiting.iter().filter(|notice| notice.kind != Kind::Passing).take(MOST_SHOWN)
    }

    /// The latest that pass, since they answer what the player has just done.
    pub fn passing(&self) -> impl Iterator<Item = &Notice<A>> {
        let passing = self.waiting.iter().filter(|notice| notice.kind == Kind::Passing);
        passing.clone().skip(passing.count().saturating_sub(MOST_SHOWN))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_error_is_shown_once_and_none_overwrites_another() {
        let mut queue = Queue::<()>::default();
        for text in ["a", "b", "a", "c", "d"] {
            queue.push(Kind::Error, text.into(), None);
        }
        let shown = |queue: &Queue<()>| queue.lasting().map(|notice| &notice.text[..]).collect::<String>();
        assert_eq!(shown(&queue), "abc");
        queue.remove(1);
        assert_eq!(shown(&queue), "bcd");
    }

    #[test]
    fn two_deletions_can_each_be_undone() {
        let mut queue = Queue::default();
        for game in [1, 2] {
            queue.push(Kind::Passing, "Deleted.".into(), Some(("Undo", game)));
        }
        assert_eq!(queue.passing().count(), 2);
    }
}
