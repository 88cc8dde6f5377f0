"""The application around the views: the window, its menus, file dialogs and the manual."""
