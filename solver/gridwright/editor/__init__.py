"""A front end in the browser. The page in `page` holds the puzzle and its history; the server
saves each change, and hands the page's questions to processes that can be ended."""
