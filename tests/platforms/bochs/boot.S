// A boot sector that runs a static Linux program on a bare x86-64 processor, so that Bochs need not boot a kernel.
// The program's file fills the next SECTORS of the disk. It gets one ARGUMENT, a heap, and output; it has no files.
        .intel_syntax noprefix
        .set TABLES, 0x1000
        .set HEAP, 0x4000000
        .set HEAP_END, 0xE000000
        .set STACK, 0xF000000
        .set FILE, STACK

        .code16
        cli
        xor ax, ax
        mov ds, ax
        mov es, ax
        mov di, TABLES // Map the first GiB to itself, in pages of 2 MiB.
        mov cx, 0x3000
        rep stosb
        mov word ptr [TABLES], TABLES + 0x1003
        mov word ptr [TABLES + 0x1000], TABLES + 0x2003
        mov di, TABLES + 0x2000
        mov eax, 0x83
1:      mov [di], eax
        add di, 8
        add eax, 0x200000
        cmp di, TABLES + 0x3000
        jb 1b
        mov eax, TABLES
        mov cr3, eax
        mov eax, 0x40620 // Long addresses, SSE and XSAVE.
        mov cr4, eax
        mov ecx, 0xC0000080
        mov eax, 0x101 // Long mode, and the syscall instruction.
        xor edx, edx
        wrmsr
        lgdt [segments]
        mov eax, 0x80000023
        mov cr0, eax
        ljmp 8, offset long_mode

        .code64
long_mode:
        xor ecx, ecx
        mov eax, 0xE7 // The registers of x87, SSE, AVX and AVX-512.
        xsetbv
        mov ecx, 0xC0000082 // Where syscall goes, and in which segment.
        mov eax, offset system_call
        wrmsr
        dec ecx
        mov dl, 8
        wrmsr

        mov edi, FILE // Read the file from the first ATA disk.
        mov ebx, 1
read:   mov dx, 0x1F2
        mov eax, ebx
        shl eax, 8
        inc eax
        mov cl, 4 // A count of 1, and the sector's number, a byte to a port.
1:      out dx, al
        shr eax, 8
        inc edx
        dec cl
        jnz 1b
        mov al, 0xE0
        out dx, al
        inc edx
        mov al, 0x20
        out dx, al
1:      in al, dx
        test al, 8
        jz 1b
        mov dl, 0xF0
        mov ecx, 256
        rep insw
        inc ebx
        cmp ebx, SECTORS
        jbe read

        mov ebp, FILE // Copy each loadable segment to its address.
        lea ebx, [rbp + 64]
        movzx edx, word ptr [rbp + 56]
2:      cmp dword ptr [rbx], 1
        jne 3f
        mov esi, [rbx + 8]
        add esi, ebp
        mov edi, [rbx + 16]
        mov ecx, [rbx + 32]
        rep movsb
3:      add ebx, 56
        dec edx
        jnz 2b

        mov esp, STACK // From the end: the auxiliary vector, no environment, and the arguments.
        push 0
        push 0
        push 0
        push rbp // AT_RANDOM
        push 25
        push 4096 // AT_PAGESZ
        push 6
        push 0
        push 0
        push offset argument
        push offset argument
        push 2
        jmp [rbp + 24]

system_call:
        push r11
        push rcx
        push rdx
        push rsi
        cmp eax, 1
        je write
        cmp eax, 10 // mprotect
        je succeed
        cmp eax, 12
        je brk
        cmp eax, 158
        je arch_prctl
        cmp eax, 231
        je exit_group
        mov rax, -38 // ENOSYS
return: pop rsi
        pop rdx
        pop rcx
        popfq
        jmp rcx

write:  mov eax, edx
        mov ecx, edx
        mov dx, 0xE9 // Bochs prints what is sent to this port.
        rep outsb
        jmp return

brk:    mov eax, [heap_top] // It never shrinks, so new memory is always zero.
        cmp rdi, HEAP_END
        ja return
        cmp edi, eax
        cmova eax, edi
        mov [heap_top], eax
        jmp return

arch_prctl: // Only ever to set the thread pointer.
        mov ecx, 0xC0000100
        mov eax, esi
        xor edx, edx
        wrmsr
succeed:
        xor eax, eax
        jmp return

exit_group:
        test edi, edi
        jnz 4f
        mov esi, offset success
        mov ecx, argument - success
        mov dx, 0xE9
        rep outsb
4:      ud2 // With no handler this is a triple fault, on which Bochs quits, as it does when the program crashes.

segments: // The first entry is never used, so it holds the table's own size and address.
        .word 15, segments, 0, 0
        .quad 0x00209A0000000000
heap_top:
        .long HEAP
success:
        .ascii "\nexit 0\n"
argument:
        .asciz ARGUMENT

        .org 510
        .word 0xAA55
