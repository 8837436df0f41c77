/* Bootstrap methods, and what compilers mean by them. */
#pragma once

#include "classfile/node.h"

/* The class whose bootstrap methods make lambdas and method references. */
#define LAMBDA_FACTORY "java/lang/invoke/LambdaMetafactory"

typedef struct {
    Reference method;
    Nodes arguments;
} Bootstrap;

/* Reads a bootstrap_method node; false if it is damaged or NULL. */
bool bootstrap_read(const ClassFile *cls, const Node *node, Bootstrap *bootstrap);

/* Whether a compiler made this method for a lambda in `cls`, by the names that javac, kotlinc and
 * scalac give such methods. */
bool bootstrap_is_lambda_body(const ClassFile *cls, const Reference *method);
