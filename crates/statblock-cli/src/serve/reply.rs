//! The reply to one request.

use oxhttp::model::header::{self, HeaderMap, HeaderName};
use oxhttp::model::{Method, Response, StatusCode, Uri};
use serde_json::json;
use statblock_site::{Medium, Site};

use super::Content;

const HTML: &str = "text/html; charset=utf-8";
const JSON: &str = "application/json";
const TEXT: &str = "text/plain; charset=utf-8";

/// Pages load only the site's own files, and no other site can frame them.
const POLICY: &str = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'";

pub fn to(
    (method, uri, headers): (&Method, &Uri, &HeaderMap),
    content: &Content,
) -> Response<String> {
    if !is_local(headers) {
        let text = "This server answers only its own pages, at 127.0.0.1 or localhost.\n";
        return response(StatusCode::FORBIDDEN, TEXT, text.to_owned());
    }
    if method != Method::GET && method != Method::HEAD {
        let mut refusal =
            response(StatusCode::METHOD_NOT_ALLOWED, TEXT, "This server only reads.\n".to_owned());
        refusal.headers_mut().insert(header::ALLOW, header::HeaderValue::from_static("GET, HEAD"));
        return refusal;
    }
    let whole = to_get(uri, content);
    if method == Method::HEAD { whole.map(|_| String::new()) } else { whole }
}

fn to_get(uri: &Uri, content: &Content) -> Response<String> {
    let path = uri.path().strip_prefix('/').unwrap_or_default();
    if path == "@state" {
        let state = json!({ "version": content.version.to_string(), "faults": content.faults });
        return response(StatusCode::OK, JSON, state.to_string());
    }
    let site = Site::new(&content.packs, Medium::Served { version: content.version });
    let found = match path.strip_prefix("@odds/") {
        Some(page) => {
            let form = form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes());
            site.answer(page, &form.into_owned().collect::<Vec<_>>())
                .map(|reply| (JSON, reply.to_string()))
        }
        None if path.is_empty() || path.ends_with('/') => {
            site.file(&format!("{path}index.html")).map(|file| (HTML, file.text))
        }
        None => site.file(path).map(|file| (media_type(path), file.text)),
    };
    match found {
        Some((media_type, body)) => response(StatusCode::OK, media_type, body),
        // Links are relative, so a page can't be served under any address but its own.
        None if let Some(whole) = site.completed(path) => {
            let mut moved = response(StatusCode::FOUND, TEXT, format!("See /{whole}\n"));
            let location = format!("/{whole}").parse().expect("the site's addresses are ASCII");
            moved.headers_mut().insert(header::LOCATION, location);
            moved
        }
        None => response(StatusCode::NOT_FOUND, HTML, site.missing(path)),
    }
}

/// Whether a request is addressed to this machine by name, and is not made by another site's page.
/// Any port will do, since it may have been forwarded.
fn is_local(headers: &HeaderMap) -> bool {
    let text = |name: HeaderName| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let Some(host) = text(header::HOST) else { return false };
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    };
    // A script tag sends no `Origin`, and could read the data scripts. A link from elsewhere is fine.
    let is_embedded =
        matches!(text(HeaderName::from_static("sec-fetch-site")), Some("cross-site" | "same-site"))
            && text(HeaderName::from_static("sec-fetch-mode")) != Some("navigate");
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost"))
        && text(header::ORIGIN).is_none_or(|origin| origin.strip_prefix("http://") == Some(host))
        && !is_embedded
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        _ => HTML,
    }
}

fn response(status: StatusCode, media_type: &str, body: String) -> Response<String> {
    Response::builder()
        .status(status)
        .header(header::CONTENT_TYPE, media_type)
        .header(header::CACHE_CONTROL, "no-store")
        .header(header::CONTENT_SECURITY_POLICY, POLICY)
        .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
        .header("cross-origin-resource-policy", "same-origin")
        .body(body)
        .expect("the headers are valid")
}
