for (const button of document.querySelectorAll("[data-print]")) button.onclick = () => print();
