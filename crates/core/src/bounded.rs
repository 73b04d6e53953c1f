//! A short list that needs no heap.

use core::ops::Deref;

/// The first `length` of `items`.
#[derive(Clone, Copy, Debug)]
pub struct Bounded<T, const CAPACITY: usize> {
    /// The list, then filler.
    pub items: [T; CAPACITY],
    /// How many items count.
    pub length: usize,
}

impl<T: Copy, const CAPACITY: usize> Bounded<T, CAPACITY> {
    /// A copy of `list`, or `None` if it is too long.
    pub fn new(list: &[T], filler: T) -> Option<Self> {
        let mut items = [filler; CAPACITY];
        items.get_mut(..list.len())?.copy_from_slice(list);
        Some(Self { items, length: list.len() })
    }
}

impl<T, const CAPACITY: usize> Deref for Bounded<T, CAPACITY> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items[..self.length]
    }
}
