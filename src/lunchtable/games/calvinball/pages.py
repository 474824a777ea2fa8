"""Pages for playing Calvinball on some other forum. None of them needs a table."""

from lunchtable.kit.pages import Page

from .forum import audit_page, post_pages

PAGES = (
    Page("reply", post_pages.reply, "Reply to a forum post", heavy=True),
    Page("audit", audit_page.audit, "Audit a forum thread", heavy=True),
    Page("open", post_pages.opening, "Open a game on a forum", heavy=True),
    Page("post", post_pages.table_post, heavy=True),
)
