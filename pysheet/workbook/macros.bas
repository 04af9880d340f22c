Attribute VB_Name = "pysheet"
Option Explicit

' Keep this file ASCII: other characters do not survive. Messages come from cells.

Private lastButton As String
Private lastFinished As Double
Private pythonAnswered As Boolean

Private Sub Press(ByVal button As String)
    Dim result As Variant
    ' The second half of a double click arrives just after the first half has been answered.
    If button = lastButton And Abs(Timer - lastFinished) < 0.5 Then Exit Sub
    pythonAnswered = False
    On Error GoTo NoAnswer
    ' Called by name, the add-in needs no VBA reference.
    result = Application.Run("xlwings.xlam!RunPython", "import pysheet; pysheet.click('" & button & "')")
    ' On a Mac it gives nothing, and does not wait. On Windows, its number cannot tell a Python
    ' that has moved from one that went well, nor a missing pysheet from a crash.
    If Not IsEmpty(result) And Not pythonAnswered Then GoTo NoAnswer
    lastButton = button
    lastFinished = Timer
    Exit Sub
NoAnswer:
    MsgBox ThisWorkbook.Names("pysheet_setup_help").RefersToRange.Value, vbExclamation, "pysheet"
End Sub

' The first thing that Python asks for: a line for each defined name, such as board=Board!$A$1:$T$20.
' From outside Excel, the list would take several slow calls for each name.
Public Function pysheet_names() As String
    Dim item As Object, lines As String
    pythonAnswered = True
    For Each item In ThisWorkbook.Names
        lines = lines & item.Name & item.RefersTo & vbLf
    Next
    pysheet_names = lines
End Function
