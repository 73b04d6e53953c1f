//! Markers that tell the three groups apart, for code that is generic over them.

use crate::engine::GroupId;

pub(crate) mod private {
    pub trait Sealed {
        const ID: super::GroupId;
    }
}

/// One of the three groups.
pub trait Kind: private::Sealed + Copy + Send + Sync + 'static {
    /// `"G1"`, `"G2"` or `"GT"`.
    const NAME: &'static str = Self::ID.name();
}

/// G1 or G2.
pub trait PointKind: Kind {}

macro_rules! kinds {
    ($($(#[$doc:meta])* $marker:ident = $id:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub enum $marker {}

        impl private::Sealed for $marker {
            const ID: GroupId = GroupId::$id;
        }

        impl Kind for $marker {}
    )*};
}

kinds! {
    /// Marks G1.
    InG1 = G1;
    /// Marks G2.
    InG2 = G2;
    /// Marks GT.
    InGt = Gt;
}

impl PointKind for InG1 {}
impl PointKind for InG2 {}
