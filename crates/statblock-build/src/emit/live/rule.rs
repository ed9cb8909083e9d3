//! The function that a game calls for a rule in live mode.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use crate::emit::names::Names;
use statblock_core::model::RuleId;

/// What the compiled function of a rule and its dispatcher share.
pub(in crate::emit) struct Signature<'a> {
    pub docs: &'a TokenStream,
    /// The parameters with their types, the roller included.
    pub params: &'a TokenStream,
    pub args: Vec<&'a Ident>,
    pub rng: Option<&'a Ident>,
    pub returns: &'a TokenStream,
}

/// The function that rolls a rule under the live content, or else calls the compiled one.
pub(in crate::emit) fn dispatcher(
    names: &Names<'_>,
    id: RuleId,
    Signature { docs, params, args, rng, returns }: Signature<'_>,
) -> Option<TokenStream> {
    let live = names.live.as_ref()?;
    let (name, compiled, pack) = (live.dispatchers[id.0].as_ref()?, names.rule(id), &live.pack);
    let number = Literal::usize_unsuffixed(id.0);
    let loaded = match rng {
        Some(rng) => quote!(self::#pack.__member.roll(#number, &[#(&#args),*], #rng)),
        None => quote!(self::#pack.__member.call(#number, &[#(&#args),*])),
    };
    let scope = if names.pack[id].owner.is_some() { quote!(Self) } else { quote!(self) };
    Some(quote! {
        #docs
        pub fn #name(#params) -> #returns {
            #loaded.unwrap_or_else(|| #scope::#compiled(#(#args,)* #rng))
        }
    })
}
