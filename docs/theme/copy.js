// The theme's copy button takes `data-copy` over a block's text, so give it a session's code alone.
for (const block of document.querySelectorAll(".language-pycon code")) {
  const statements = block.textContent.match(/^>>> .*(\n\.\.\.( .*)?$)*/gm) ?? [];
  block.dataset.copy = statements
    // An interpreter needs a blank line to end a compound statement.
    .map((it) => it.replace(/^(>>>|\.\.\.) ?/gm, "") + (it.includes("\n") ? "\n\n" : "\n"))
    .join("");
}
