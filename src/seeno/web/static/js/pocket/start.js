// Starts the pocket site, before its first page is opened.

export {};
