"""What a reader does with a page, and what they can see of it."""

from axe_playwright_python.async_playwright import Axe

PHONE, DESK = {"width": 375, "height": 740}, {"width": 1280, "height": 800}


async def choose(page, menu, choice):
    await page.locator("summary:visible", has_text=menu).click()
    async with page.expect_navigation():
        await page.locator(".menu[open]").get_by_role("link", name=choice, exact=True).click()


async def follow(page, link):
    async with page.expect_navigation():
        await link.click()


async def cells(row):
    """The text of those that are shown."""
    return [" ".join(text.split()) for text in await row.locator("th:visible, td:visible").all_inner_texts()]


async def cells_in_view(row):
    """Of those that can be read whole without scrolling sideways."""
    return await row.evaluate("""row => {
        const frame = row.closest(".scroll").getBoundingClientRect();
        return [...row.cells].filter(cell => {
            const box = cell.getBoundingClientRect();
            return box.width && box.left >= frame.left - 1 && box.right <= frame.right + 1;
        }).map(cell => cell.innerText.replace(/\\s+/g, " ").trim());
    }""")


async def fits_the_window(page):
    return await page.evaluate("document.documentElement.scrollWidth <= innerWidth")


async def serious_findings(page):
    """axe-core's, in every panel at once."""
    await page.evaluate(Axe().axe_script)
    # Only the findings leave the browser, since axe's whole report takes longer to hand over than to make.
    return await page.evaluate("""async () => {
        for (const panel of document.querySelectorAll("[data-panel]")) panel.hidden = false;
        const {violations} = await axe.run({resultTypes: ["violations"], preload: false});
        return violations.filter(one => ["serious", "critical"].includes(one.impact))
            .map(one => `${one.id}: ${one.nodes[0].html} ${one.nodes[0].failureSummary}`);
    }""")
