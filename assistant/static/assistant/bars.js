// The content security policy allows no style attribute, so a bar's width comes as data.
for (const bar of document.querySelectorAll("[data-percent]")) bar.style.width = `${bar.dataset.percent}%`;
