#include "core/chain.h"

#include "core/chain_index.h"

enum { LONGEST_WALK = 12 };

static void build_index(GpChain *chain)
{
    for (GpXact *x = chain->head; x; x = x->next)
        gp_index_insert(&chain->index, x);
}

static void link_after(GpChain *chain, GpXact *previous, GpXact *x)
{
    GpXact **link = previous ? &previous->next : &chain->head;
    x->next = *link;
    x->previous = previous;
    *link = x;
    *(x->next ? &x->next->previous : &chain->tail) = x;
    chain->count++;
}

/* Looks for the newcomer's predecessor from both ends at once. */
static bool walk_to_place(const GpChain *chain, const GpXact *x, GpXact **previous)
{
    GpXact *front = chain->head;
    GpXact *back = chain->tail;
    for (int step = 0; step < LONGEST_WALK; step++) {
        if (!front || gp_precedes(x, front))
            return true;
        if (gp_precedes(back, x)) {
            *previous = back;
            return true;
        }
        *previous = front;
        front = front->next;
        back = back->previous;
    }
    *previous = NULL;
    return false;
}

void gp_chain_search_and_insert(GpChain *chain, GpXact *x)
{
    GpXact *previous = NULL;
    if (!chain->index && !walk_to_place(chain, x, &previous))
        build_index(chain);
    if (chain->index)
        previous = gp_index_insert(&chain->index, x);
    link_after(chain, previous, x);
}

void gp_chain_splice(GpChain *chain, GpXact *previous, GpXact *x)
{
    gp_index_free(chain->index);
    chain->index = NULL;
    link_after(chain, previous, x);
}

void gp_chain_remove(GpChain *chain, GpXact *x)
{
    if (chain->index)
        gp_index_remove(&chain->index, x);
    *(x == chain->head ? &chain->head : &x->previous->next) = x->next;
    *(x->next ? &x->next->previous : &chain->tail) = x->previous;
    chain->count--;
}

GpXact *gp_chain_pop_from_long(GpChain *chain)
{
    GpXact *x = chain->head;
    gp_prefetch_xact(x->next);
    gp_prefetch_xact(x->holder);
    if (chain->index)
        gp_index_remove(&chain->index, x);
    chain->head = x->next;
    chain->count--;
    return x;
}

void gp_chain_number(GpChain *chain)
{
    int64_t order = -chain->count;
    for (GpXact *x = chain->index ? NULL : chain->head; x; x = x->next) {
        x->key = 0;
        x->order = order++;
    }
}

GpXact *gp_chain_first_fit(GpChain *chain, int64_t room, bool has_keys)
{
    if (!chain->index) {
        GpXact *x = chain->head;
        for (int step = 0; step < LONGEST_WALK; step++, x = x->next)
            if (!x || x->demand <= room)
                return x;
        if (!has_keys)
            gp_chain_number(chain);
        build_index(chain);
    }
    return gp_index_first_fit(chain->index, room);
}

void gp_chain_clear(GpChain *chain)
{
    gp_index_free(chain->index);
    *chain = (GpChain){0};
}
