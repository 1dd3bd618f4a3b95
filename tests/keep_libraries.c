// For sanitized programs. Once a graphics driver is unloaded, all that it keeps looks leaked, and no
// suppression can name it.
int dlclose(void* library) { return library == 0; }
