/** Compiles CREATE TABLE … AS TABLE and CREATE DATABASE … AS DATABASE to pipelines. */
@NullMarked
package dev.weir.pipeline.ctas;

import org.jspecify.annotations.NullMarked;
