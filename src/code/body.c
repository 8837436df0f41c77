#include "code/body.h"

Body *body_new(const ClassFile *cls, const Node *method, FramesMode mode)
{
    Member member;
    Graph *const graph = member_read(cls, method, &member) ? graph_new(cls, method) : NULL;
    if (!graph)
        return NULL;
    Body *const body = g_new(Body, 1);
    *body = (Body){.cls = cls,
                   .method = member,
                   .graph = graph,
                   .loops = loops_find(graph),
                   .frames = frames_new(cls, graph, mode),
                   .debug = debug_info_new(cls, &graph->code)};
    return body;
}

void body_free(Body *body)
{
    debug_info_free(body->debug);
    frames_free(body->frames);
    g_free(body->loops);
    graph_free(body->graph);
    g_free(body);
}
