//! The bridge from a group known at run time to the generic types of `pairkit`.

use pairkit::kind::{InG1, InG2, InGt, Kind};
use pairkit::{Element, G1, G2, Gt};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GroupId {
    G1,
    G2,
    Gt,
}

pub enum AnyElement {
    G1(G1),
    G2(G2),
    Gt(Gt),
}

/// A group's marker, with the way into and out of [`AnyElement`].
pub trait Member: Kind {
    const GROUP: GroupId;

    fn erase(element: Element<Self>) -> AnyElement;
    fn recover(element: &AnyElement) -> Option<&Element<Self>>;
}

macro_rules! members {
    ($($marker:ty = $id:ident),*) => {$(
        impl Member for $marker {
            const GROUP: GroupId = GroupId::$id;

            fn erase(element: Element<Self>) -> AnyElement {
                AnyElement::$id(element)
            }

            fn recover(element: &AnyElement) -> Option<&Element<Self>> {
                if let AnyElement::$id(element) = element { Some(element) } else { None }
            }
        }
    )*};
}
members!(InG1 = G1, InG2 = G2, InGt = Gt);

/// Evaluates `$body` on the typed element inside an [`AnyElement`].
macro_rules! with_element {
    ($any:expr, $element:ident => $body:expr) => {
        match $any {
            $crate::kinds::AnyElement::G1($element) => $body,
            $crate::kinds::AnyElement::G2($element) => $body,
            $crate::kinds::AnyElement::Gt($element) => $body,
        }
    };
}
pub(crate) use with_element;

impl GroupId {
    pub fn name(self) -> &'static str {
        [InG1::NAME, InG2::NAME, InGt::NAME][self as usize]
    }

    pub fn noun(self) -> &'static str {
        ["a G1 point", "a G2 point", "a GT element"][self as usize]
    }

    /// The int that stands for the identity, as `sum` and `math.prod` start from it.
    pub fn neutral(self) -> u8 {
        u8::from(self == Self::Gt)
    }
}

impl AnyElement {
    pub fn id(&self) -> GroupId {
        match self {
            Self::G1(_) => GroupId::G1,
            Self::G2(_) => GroupId::G2,
            Self::Gt(_) => GroupId::Gt,
        }
    }

    pub fn curve(&self) -> &pairkit::Curve {
        with_element!(self, element => element.curve())
    }
}
