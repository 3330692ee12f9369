/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/window/window.h"

/* Each adds one table of actions to the window, and keeps them enabled as they apply. */

/* Opening, rescanning, stopping and exporting. */
void duvet_document_actions_add(DuvetWindow *window);

/* Back, Forward and Up, with their keys and mouse buttons, and the choices of view. */
void duvet_view_actions_add(DuvetWindow *window);

/* Those of the item menu. Their parameter is a relative path, as a bytestring. */
void duvet_item_actions_add(DuvetWindow *window);

/* Binds a key, in every part of the window that does not take it itself, to activating `action`
 * with the path of the selection. */
void duvet_item_actions_bind_key(DuvetWindow *window, const char *accelerator, const char *action);

/* The entry that an item action's parameter names, or DUVET_NO_ID. */
DuvetId duvet_item_actions_target(DuvetWindow *window, GVariant *parameter);
