//! From a request to the feature that answers it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use lsp_server::{ErrorCode, Response};
use lsp_types::{self as lsp, Request};
use serde_json::Value;

use crate::features::{
    completion, hover, inlay_hints, navigation, quick_fixes, rename, semantic_tokens,
    signature_help, symbols,
};
use crate::view::View;

/// When a request is answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Haste {
    /// From the last analysis, whatever is being analysed.
    AtOnce,
    /// From an analysis of the very text that it is about.
    WhenCurrent,
    /// From an analysis of files that have just been read again, since it rewrites closed ones.
    AfterReading,
}

pub type Handler = fn(View<'_>, Value) -> Result<Value, (ErrorCode, String)>;

/// Reads the parameters of an `R`, and writes what `feature` makes of them.
fn call<R: Request>(
    params: Value,
    feature: impl FnOnce(R::Params) -> Result<R::Result, String>,
) -> Result<Value, (ErrorCode, String)> {
    let params = serde_json::from_value(params)
        .map_err(|cause| (ErrorCode::InvalidParams, cause.to_string()))?;
    let result = feature(params).map_err(|refusal| (ErrorCode::RequestFailed, refusal))?;
    serde_json::to_value(result).map_err(|cause| (ErrorCode::InternalError, cause.to_string()))
}

pub fn route(method: &str) -> Option<(Haste, Handler)> {
    macro_rules! routes {
        ($($haste:ident $request:ident => $feature:expr,)*) => {$(
            if method == lsp::$request::METHOD.as_str() {
                let handler: Handler = |view, params| {
                    call::<lsp::$request>(params, |params| Answer::or_refusal($feature(view, &params)))
                };
                return Some((Haste::$haste, handler));
            }
        )*};
    }
    routes! {
        AtOnce CompletionRequest => completion::completion,
        AtOnce SignatureHelpRequest => signature_help::signature_help,
        AtOnce HoverRequest => hover::hover,
        AtOnce DefinitionRequest => navigation::definition,
        AtOnce DocumentHighlightRequest => navigation::highlights,
        WhenCurrent InlayHintRequest => inlay_hints::inlay_hints,
        WhenCurrent SemanticTokensRequest => semantic_tokens::semantic_tokens,
        WhenCurrent DocumentSymbolRequest => symbols::of_document,
        WhenCurrent WorkspaceSymbolRequest => symbols::of_workspace,
        WhenCurrent CodeActionRequest => quick_fixes::quick_fixes,
        WhenCurrent ReferencesRequest => navigation::references,
        WhenCurrent PrepareRenameRequest => rename::prepare,
        AfterReading RenameRequest => rename::rename,
    }
    None
}

/// What a feature gives: perhaps an answer, and from some perhaps a refusal.
trait Answer<T> {
    fn or_refusal(self) -> Result<Option<T>, String>;
}

impl<T> Answer<T> for Option<T> {
    fn or_refusal(self) -> Result<Option<T>, String> {
        Ok(self)
    }
}

impl<T> Answer<T> for Result<Option<T>, String> {
    fn or_refusal(self) -> Self {
        self
    }
}

/// Runs a handler. A panic fails the one request: a view can't be changed, so none is left broken.
pub fn answer(handler: Handler, view: View<'_>, request: &lsp_server::Request) -> Response {
    let result = catch_unwind(AssertUnwindSafe(|| handler(view, request.params.clone())));
    let panicked =
        || (ErrorCode::InternalError, format!("`{}` failed, which is a bug", request.method));
    match result.unwrap_or_else(|_| Err(panicked())) {
        Ok(value) => Response { id: request.id.clone(), response_result: Ok(value) },
        Err((code, message)) => Response::new_err(request.id.clone(), code as i32, message),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_fails_only_its_request() {
        let view = View {
            workspace: &Default::default(),
            buffers: &Default::default(),
            editor: &Default::default(),
            warn: &|_| {},
        };
        let request = lsp_server::Request::new(7.into(), "textDocument/hover".into(), ());
        let error = answer(|_, _| panic!("a bug"), view, &request).response_result.unwrap_err();
        assert_eq!(error.code, ErrorCode::InternalError as i32);
        assert_eq!(error.message, "`textDocument/hover` failed, which is a bug");
    }
}
