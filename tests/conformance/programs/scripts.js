// Prints what seeded random scripts give: operators, statements, the library and syntax errors.
var seed = 1;
function below(n) {
    seed = (seed * 48271) % 2147483647;
    return seed % n;
}
function pick(list) {
    return list[below(list.length)];
}
var VALUES = ['0', '-0', '1', '7', '-3', '2.5', '1e21', '1e-7', '0x7fffffff', 'NaN', 'null', 'undefined',
    'true', '""', '"abc"', '"12"', '"a,b;c"', '"\\u00e9 X"', '[]', '[3, 1, 2]', '[[1], "x"]', '({a: 1, b: [2]})',
    '/(a|b)+c?/g', '/^\\d{1,2}(?=x)|[^,]+/i', 'x', 'y', 'new Date(86400000 * 365)', '(z => z + x)'];
var OPERATORS = ['+', '-', '*', '/', '%', '<<', '>>', '>>>', '&', '|', '^', '<', '>=', '==', '===', '&&', '||', ','];
var METHODS = ['toString', 'toFixed', 'toPrecision', 'toExponential', 'concat', 'slice', 'splice', 'indexOf', 'join',
    'sort', 'reverse', 'map', 'filter', 'reduce', 'split', 'replace', 'match', 'substr', 'charCodeAt', 'toUpperCase',
    'trim', 'test', 'exec', 'toISOString', 'setUTCMonth', 'call', 'hasOwnProperty', 'includes', 'fill'];
var FUNCTIONS = ['parseInt', 'parseFloat', 'JSON.stringify', 'JSON.parse', 'Math.max', 'Math.pow', 'Math.round',
    'encodeURIComponent', 'escape', 'Object.keys', 'Array.from', 'String', 'Number', 'uneval', 'Date.UTC'];

function expression(depth) {
    function inner() { return expression(depth - 1); }
    switch (depth > 0 ? below(8) : 0) {
    case 0: return pick(VALUES);
    case 1: case 2: return '(' + inner() + ' ' + pick(OPERATORS) + ' ' + inner() + ')';
    case 3: return '(' + pick(['-', '!', '~', 'typeof ', 'x = ', 'y += ']) + inner() + ')';
    case 4: return '(' + inner() + ' ? ' + inner() + ' : ' + inner() + ')';
    case 5: return pick(FUNCTIONS) + '(' + inner() + ', ' + pick(VALUES) + ')';
    default: return '(' + inner() + ').' + pick(METHODS) + '(' + (below(2) ? pick(VALUES) : '') + ')';
    }
}

function statement(depth) {
    function inner() { return statement(depth - 1); }
    var value = expression(2);
    switch (depth > 0 ? below(8) : 0) {
    case 0: return 'try { log.push(' + value + '); } catch (e) { log.push(e.message); }';
    case 1: return 'if (' + value + ') {' + inner() + '} else {' + inner() + '}';
    case 2: return 'for (let k in ' + value + ') { log.push(k); ' + inner() + pick(['', 'break;', 'continue;']) + '}';
    case 3: return 'try {' + inner() + 'throw ' + value + ';} catch (e) {' + inner() + '} finally {' + inner() + '}';
    case 4: return 'switch (' + value + ') { case 1: ' + inner() + ' case "abc": break; default: ' + inner() + '}';
    case 5: return 'log.push((function (x) {' + inner() + ' return ' + value + '; })(y));';
    case 6: return 'for (let v of (function* () { yield ' + value + '; })()) { log.push(v); }';
    default: return inner() + inner();
    }
}

for (var i = 0; i < 5000; i++) {
    var source = 'var x = 2, y = "y";' + statement(3), log = [];
    if (below(10) == 0)
        source = source.slice(0, below(source.length));
    try {
        var script = new Function('log', source);
        log.push(script.toString().length);
        script(log);
    } catch (e) {
        log.push(e);
    }
    print(i + ' ' + JSON.stringify(log.map(String)).replace(/@[0-9a-f]+/g, '@identity'));
}
