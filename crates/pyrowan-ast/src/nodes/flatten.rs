//! Normalises the notation of the node set.

/// Converts the description in `set.rs` to three flat lists, so that `$callback` need not
/// distinguish a variant's struct from a product.
macro_rules! flatten {
    (
        $callback:ident
        sums {$(
            $(#[$sum_doc:meta])*
            $sum:ident $sum_range:tt $(+ $shared:ident)? {$(
                $(#[$variant_doc:meta])*
                $variant:ident $(+ $suffix:ident)? $(<$lifetime:lifetime>)? { $($fields:tt)* }
            )*}
        )*}
        products {$(
            $(#[$product_doc:meta])*
            $product:ident<$product_lifetime:lifetime> as $name:literal $range:tt $body:tt
        )*}
        singletons $singletons:tt
    ) => {
        pastey::paste! {
            $callback! {
                sums {$(
                    $(#[$sum_doc])*
                    $sum $sum_range {$(
                        $(#[$variant_doc])*
                        $variant([<$variant $($suffix)?>] $(<$lifetime>)?)
                    )* $(
                        /// Source that has a syntax error, or no class in Python's abstract tree.
                        $shared($shared<'a>)
                    )?}
                )*}
                structs {
                    $($(
                        $(#[$variant_doc])*
                        [<$variant $($suffix)?>] $(<$lifetime>)?
                        as $variant(stringify!($variant)) $sum_range { $($fields)* }
                    )*)*
                    $(
                        $(#[$product_doc])*
                        $product<$product_lifetime> as $product($name) $range $body
                    )*
                }
                singletons $singletons
            }
        }
    };
}

pub(crate) use flatten;
